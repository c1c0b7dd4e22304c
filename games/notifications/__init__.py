"""Calling a player back to a table, by push and by mail."""
