"""The daily game: one set of dice a date, and how everyone did with it."""
