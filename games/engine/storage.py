"""A game as JSON. Stored games must stay readable, so fields are only ever added."""

from dataclasses import fields
from typing import Any

from games.engine.game import Game, Standing, Turn
from games.engine.rules import Rules
from games.engine.scoring import score

_STANDING = [field.name for field in fields(Standing)]


def game_to_json(game: Game) -> dict[str, Any]:
    """Everything but the rule set, which exists before the game and is stored beside it."""
    turn = game.turn
    return {
        "standings": [
            {name: getattr(standing, name) for name in _STANDING} for standing in game.standings
        ],
        "first": game.first,
        "turn": None if turn is None else _turn_to_json(turn),
        "resigned": list(game.resigned),
        "last_round": None if game.last_round is None else list(game.last_round),
        "winner": game.winner,
    }


def game_from_json(rules: Rules, data: dict[str, Any]) -> Game:
    return Game(
        rules=rules,
        standings=tuple(Standing(**standing) for standing in data["standings"]),
        first=data["first"],
        turn=None if data["turn"] is None else _turn_from_json(rules, data["turn"]),
        resigned=tuple(data["resigned"]),
        last_round=None if data["last_round"] is None else tuple(data["last_round"]),
        winner=data["winner"],
    )


def _turn_to_json(turn: Turn) -> dict[str, Any]:
    tray = [list(keep.dice) for keep in turn.tray]
    return {"seat": turn.seat, "dice": list(turn.dice), "tray": tray}


def _turn_from_json(rules: Rules, data: dict[str, Any]) -> Turn:
    tray = tuple(keep for dice in data["tray"] if (keep := score(rules, dice)))
    return Turn(data["seat"], tuple(data["dice"]), tray)
