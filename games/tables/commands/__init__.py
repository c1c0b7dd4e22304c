"""The commands that a client may send to a table, and what each one does."""

from games.tables.commands import before_play, game_night, in_play
from games.tables.commands.base import Command, CommandId, Sender
from games.tables.commands.in_play import Face

AnyCommand = before_play.Commands | in_play.Commands | game_night.Commands

__all__ = ["AnyCommand", "Command", "CommandId", "Face", "Sender"]
