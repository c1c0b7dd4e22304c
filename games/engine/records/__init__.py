"""A finished game's record: reading one, and checking it."""
