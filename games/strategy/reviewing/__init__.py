"""Judging a game that has been played: its luck, its errors and what they have in common."""
