"""Tournaments: rounds of tables, and the standings that come of them."""
