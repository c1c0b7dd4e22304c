"""What finished games add up to for a player: results, ratings, totals and the ladder."""
