"""The search for who sits with whom. Here a player is their rank, counted from 0."""
