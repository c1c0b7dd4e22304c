"""How long tables wait. docs/playing.md states these for players."""

from datetime import timedelta

# Scaled by FARKEL_PACE. The pause before a turn is longer, to let the last one sink in.
PAUSE_BEFORE_TURN = timedelta(seconds=2.6)
PAUSE_BEFORE_GAME = timedelta(seconds=0.5)
PAUSE_BEFORE_CHOICE = timedelta(seconds=1.7)

PUBLIC_DECISION_SECONDS = 60
QUICK_DECISION_SECONDS = 30
TIMEOUTS_UNTIL_AWAY = 2
AWAY_UNTIL_RESIGNED = timedelta(minutes=3)
IDLE_UNTIL_NUDGE = timedelta(minutes=2)
NUDGE_COUNTDOWN = timedelta(seconds=20)

# In a game over days.
TURN_DAYS = 3
REMINDER_WITH_LEFT = 1 / 4
BETWEEN_REMINDERS = timedelta(days=1)
TIMEOUTS_UNTIL_RESIGNED = 3

HOST_GONE_UNTIL_REPLACED = timedelta(minutes=2)
REQUEST_LIFE = timedelta(minutes=3)
REFUSAL_STANDS = timedelta(seconds=30)
HANDOVER_LINK_LIFE = timedelta(minutes=10)
# At a public rematch. Strangers may have moved on, and nobody can ask them.
STRANGERS_SEAT_HELD = timedelta(minutes=1)
# How long a rematch's waiting room will start by itself, once everyone has come.
SELF_START = timedelta(minutes=5)
# For this long after a game has started by itself, the host's `start` is acked and not refused.
JUST_STARTED = timedelta(minutes=1)
# After this long, the people of a game or a challenge are taken to have gone.
SAME_EVENING = timedelta(minutes=30)

# How long a game that starts by itself waits for seeds.
SEED_TIME = timedelta(seconds=2)
MATCH_ARRIVAL_TIME = timedelta(seconds=20)

EMPTY_ROOM_LIFE = timedelta(minutes=10)
PUBLIC_ROOM_LIFE = timedelta(minutes=30)
PRIVATE_ROOM_LIFE = timedelta(days=7)
DAYS_ROOM_LIFE = timedelta(days=30)
PUBLIC_GAME_LIFE = timedelta(days=1)
PRIVATE_GAME_LIFE = timedelta(days=30)
CLOSED_ROOM_LIFE = timedelta(days=1)
UNSEATED_GUEST_LIFE = timedelta(days=30)
