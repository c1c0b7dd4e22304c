"""Limits on the advice and puzzles that anyone may ask for, so that they never delay a game."""

from farkelsite.http.lines import Line
from games.runtime.quota import Quota

# Enough for thirty people at one address to ask every two seconds.
REQUESTS = Quota("advice", 900, seconds=60)
# Rules not seen before take a hundred times the usual work, so the work is limited too.
THINKING_MS = Quota("advice-ms", 15_000, seconds=60)
THINKING = Line(at_once=1, most=100, patience_seconds=30)
