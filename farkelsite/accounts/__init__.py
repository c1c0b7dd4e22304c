"""The user model, and the rules for names, passwords and bans."""
