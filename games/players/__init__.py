"""The pages about players: signing in, settings, profiles, the leaderboard and the admin."""
