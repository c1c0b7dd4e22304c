"""What the solver tells people at a table. None of it is stored, or changes the version."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from farkelsite.accounts.models import Player
from games.engine import NotYourTurn, Turn
from games.protocol import messages
from games.protocol.keeps import move_json
from games.protocol.refusals import NoCoach, StaleVersion
from games.runtime.site_advisor import advisor
from games.tables.commands.base import ClientCommand
from games.tables.commands.in_play import Face
from games.tables.state import TableState
from games.tables.storage.loading import load
from games.wording.moves import hint_reason


class Hint(ClientCommand):
    type: Literal["hint"]
    version: int
    # The dice that the player has picked so far.
    keep: Annotated[list[Face], Field(max_length=6)] = []


def chances(code: str, state: TableState | None) -> messages.Chances | None:
    """Each seat's chance of winning in `state`, or else now. None unless a game is in progress."""
    state = state or load(code)
    game = state.game
    if game is None or game.turn is None:
        return None
    if not state.kind.shows_chances_in_turn:
        game = replace(game, turn=Turn(game.turn.seat, hand=game.turn.hand))
    by_seat, exact = advisor.win_chances(game)
    return {
        "type": "chances",
        "version": state.table.version,
        "by_seat": [round(chance, 4) for chance in by_seat],
        "exact": exact,
    }


def hint(code: str, player: Player, asked: Hint) -> messages.Hint:
    state, version = load(code), asked.version
    seat, game = state.require_seat(player), state.require_game()
    if not state.table.coach:
        raise NoCoach
    if version != state.table.version:
        raise StaleVersion
    if seat is not state.mover:
        raise NotYourTurn
    advice = advisor.hint(game, asked.keep)
    return {
        "type": "hint",
        "version": version,
        "best": move_json(advice.move),
        "win_chance": round(advice.win_chance, 4),
        "exact": advice.exact,
        "compared_with": move_json(advice.rival.move) if advice.rival else None,
        "reason": hint_reason(game, advice),
    }
