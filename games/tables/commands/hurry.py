"""Skipping the pauses in the bots' turns."""

from typing import Literal, cast

from games.engine import Move, NotYourTurn, apply
from games.protocol.refusals import Paused
from games.runtime.site_advisor import advisor
from games.runtime.threads import Pool, Threads
from games.strategy.bots.levels import Level, bot_move
from games.tables.commands.base import ClientCommand, LookingUp
from games.tables.draft import Draft, Sender
from games.tables.edits import playing
from games.tables.state import TableState


class Hurry(ClientCommand, LookingUp):
    """The bots play up to the sender's turn in one change, just as they would have one by one.

    If they have got there already, nothing happens.
    """

    type: Literal["hurry"]

    def pool(self, threads: Threads) -> Pool:
        return threads.bots

    def look_up(self, state: TableState, sender: Sender | None) -> list[Move]:
        assert sender is not None
        state.require_seat(sender.player)
        if not (state.mover and state.mover.bot):
            return []
        if state.table.paused:
            raise Paused
        if state.next_person not in state.seats_of(sender.player):
            raise NotYourTurn
        game, dice, moves = state.require_game(), state.kind.dice(state), []
        while game.turn and (level := state.seats[game.turn.seat].bot):
            moves.append(bot_move(game, cast(Level, level), advisor))
            game = apply(game, moves[-1], dice).game
        return moves

    def edit(self, draft: Draft) -> None:
        for move in draft.found:
            playing.act(draft, move, "bot")
