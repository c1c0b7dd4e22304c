"""Solving a rule set exactly for two players, and keeping the result."""
