"""Finding a game: the listing, quick match, and who is online."""
