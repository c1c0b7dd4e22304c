"""Questions made of a player's own mistakes and of the solver's puzzles, and when to ask them."""
