"""A player as a person: who they are, whom they know, and changes of account."""
