"""The sockets, and the per-process machinery that feeds them."""
