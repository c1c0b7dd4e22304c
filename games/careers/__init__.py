"""What games add up to for their players: results, totals and ratings."""
