"""Checking a record against the rules and its own secret."""

from collections.abc import Sequence
from typing import cast

from games.engine.dice import FairDice, commitment_to
from games.engine.events import Event
from games.engine.game import Game
from games.engine.pad import Pad
from games.engine.records.first_release import FIRST_FIELDS, as_first_released
from games.engine.records.reading import Record
from games.engine.replay import ReplayError, replay
from games.engine.rules import InvalidRules, Rules, make_rules


class FalseRecord(ValueError):
    """The first thing in a record that is not what the rules and the dice give."""


def audit(record: Record, commitment: str | None = None, seeds: Sequence[str] = ()) -> Game:
    """The game at its end, or `FalseRecord`. `commitment` and `seeds` were noted beforehand."""
    secret = bytes.fromhex(record.secret)
    if commitment and commitment.lower() != record.commitment.lower():
        raise FalseRecord("The record's commitment is not the one that you gave.")
    if commitment_to(secret) != record.commitment.lower():
        raise FalseRecord("The secret does not match the commitment.")
    for seed in seeds:
        if seed not in record.seeds:
            raise FalseRecord(f"The seed {seed} is not among the record's seeds.")
    game = _replayed(record, FairDice(secret, record.seeds))
    if game.turn is not None:
        raise FalseRecord("The events leave the game unfinished.")
    _check_result(record, game)
    return game


def _rules_of(record: Record) -> Rules:
    fields = FIRST_FIELDS if record.format == 1 else Rules.__dataclass_fields__
    if missing := [field for field in fields if field not in record.rules]:
        raise FalseRecord(f"The rules have no {missing[0]}.")
    try:
        rules = make_rules(overrides=record.rules)
    except InvalidRules as invalid:
        raise FalseRecord(f"In the rules, {invalid}") from None
    if record.format == 1 and as_first_released(rules) is None:
        raise FalseRecord("The rules are not ones that a record of format 1 can have.")
    return rules


def _replayed(record: Record, dice: FairDice) -> Game:
    events = [
        cast(Event, {"seat": None} | event.model_dump(exclude_none=True)) for event in record.events
    ]
    steps = replay(_rules_of(record), events, dice)
    try:
        game = next(steps).game
        _check_start(record, game, dice)
        for step in steps:
            game = step.game
    except ReplayError as error:
        raise FalseRecord(_explained(error, record)) from None
    for n, event in enumerate(record.events):
        if event.n != n:
            raise FalseRecord(f"Event {n} is numbered {event.n}.")
    return game


def _explained(error: ReplayError, record: Record) -> str:
    rolls = [n for n, event in enumerate(record.events) if event.type == "rolled"]
    if rolls[:1] == [error.n]:
        return f"{error} This is the first roll, so a seed may have been changed."
    return str(error)


def _check_start(record: Record, game: Game, dice: FairDice) -> None:
    if isinstance(game, Pad) and record.format == 1:
        raise FalseRecord("A record of format 1 has the site's dice, but this one has no rolls.")
    if len(record.seeds) != len(game.standings):
        raise FalseRecord(
            f"The game began with {len(game.standings)} seats, "
            f"so it should have as many seeds, not {len(record.seeds)}."
        )
    if record.first is None and game.first != dice.first_seat():
        raise FalseRecord(
            f"Seat {game.first} went first, but the secret and the seeds draw "
            f"seat {dice.first_seat()}."
        )
    if record.first not in (None, game.first):
        raise FalseRecord(
            f"Seat {game.first} went first, but the record names seat {record.first}."
        )


def _check_result(record: Record, game: Game) -> None:
    numbers = list(range(len(game.standings)))
    if [seat.seat for seat in record.seats] != numbers:
        raise FalseRecord(f"The record's seats should be numbered 0 to {numbers[-1]}.")
    for seat, standing in zip(record.seats, game.standings, strict=True):
        if seat.score != standing.score:
            raise FalseRecord(
                f"Seat {seat.seat}'s score is {seat.score:,} but should be {standing.score:,}."
            )
    if record.winner != game.winner:
        raise FalseRecord(f"The winner is {_who(record.winner)} but should be {_who(game.winner)}.")
    for seat in record.seats:
        place = None if game.winner is None else game.place_of(seat.seat)
        if seat.place != place:
            raise FalseRecord(f"Seat {seat.seat}'s place is {seat.place} but should be {place}.")


def _who(seat: int | None) -> str:
    return "nobody" if seat is None else f"seat {seat}"
