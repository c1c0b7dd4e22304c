"""A game with real dice, of which only each turn's total is known, and can be corrected."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from games.engine import play, turn_ends
from games.engine.actions import Abandon, Action, Bank, Join, Resign, Roll
from games.engine.dice import DiceSource
from games.engine.english import Why
from games.engine.events import Event
from games.engine.game import Game
from games.engine.refusals import (
    CannotAmend,
    CannotBank,
    NoSuchEntry,
    Refusal,
    SheetFull,
    WrongKind,
    WrongStatus,
)
from games.engine.rules import POINT_STEP, Rules
from games.engine.turn_ends import Outcome

MOST_POINTS = 1_000_000
# Every snapshot carries the sheet, and every correction plays it through again.
MOST_ENTRIES = 2000
MOST_CORRECTIONS = 1000


@dataclass(frozen=True, slots=True)
class Enter:
    """The mover's total for the turn; 0 is a farkel."""

    seat: int
    points: int


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the latest entry that stands."""


@dataclass(frozen=True, slots=True)
class Amend:
    """`entry` counts from 0 among those that stand."""

    entry: int
    points: int


PadAction = Enter | Undo | Amend
_Line = Enter | Resign | Join | Abandon


@dataclass(frozen=True, slots=True)
class Pad(Game):
    # The events that stand: those that there would be, had no entry needed correcting.
    sheet: tuple[Event, ...] = ()
    corrections: int = 0


class _Entry(NamedTuple):
    number: int
    line: int
    enter: Enter


def start_pad(rules: Rules, seats: int, first: int) -> Outcome:
    game, [started] = play.start(rules, seats, first)
    pad = Pad(**{field.name: getattr(game, field.name) for field in fields(game)})
    return _written_down(pad, Outcome(pad, [started | {"real_dice": True}]))


def advance(game: Game, action: Action | PadAction, dice: DiceSource) -> Outcome:
    """`apply`, for a score pad as well as for a game with the site's dice."""
    if not isinstance(game, Pad):
        if isinstance(action, PadAction):
            raise WrongKind
        return play.apply(game, action, dice)
    if isinstance(action, Roll | Bank):
        raise WrongKind
    if isinstance(action, Undo | Amend):
        return _correct(game, action)
    if isinstance(action, Enter) and sum(s.turns for s in game.standings) >= MOST_ENTRIES:
        raise SheetFull(Why.too_many_entries, count=MOST_ENTRIES)
    return _written_down(game, _follow(game, action))


def _follow(game: Game, line: _Line) -> Outcome:
    if not isinstance(line, Enter):
        return play.come_or_go(game, line)
    turn = play.turn_of(game, line.seat)
    if not 0 <= line.points <= MOST_POINTS or line.points % POINT_STEP:
        raise CannotBank(Why.not_a_total, step=POINT_STEP, points=MOST_POINTS)
    if line.points:
        return turn_ends.bank(game, line.seat, line.points, [])
    return turn_ends.farkel(game, turn, [])


def _written_down(before: Pad, outcome: Outcome) -> Outcome:
    after = outcome.game
    assert isinstance(after, Pad)
    numbered = enumerate(outcome.events, len(before.sheet))
    sheet = (*before.sheet, *(event | {"n": n} for n, event in numbered))
    return Outcome(replace(after, sheet=sheet), outcome.events)


def _correct(pad: Pad, action: Undo | Amend) -> Outcome:
    if pad.turn is None and pad.winner is None:
        raise WrongStatus
    lines = _lines_of(pad.sheet)
    entry = _find(lines, action.entry if isinstance(action, Amend) else None)
    if pad.corrections >= MOST_CORRECTIONS:
        raise SheetFull(Why.too_many_corrections, count=MOST_CORRECTIONS)
    seat = entry.enter.seat
    if isinstance(action, Amend):
        kind, points = "amended", action.points
        lines[entry.line] = Enter(seat, points)
    else:
        kind, points = "undone", entry.enter.points
        del lines[entry.line]
    events: list[Event] = [{"type": kind, "seat": seat, "entry": entry.number, "points": points}]
    after = replace(_played_through(pad, lines), corrections=pad.corrections + 1)
    if after.turn is None:
        ending = after.sheet[-1]
        events.append({"type": "ended", "seat": ending["seat"], "reason": ending["reason"]})
    elif pad.turn is None:
        events.append({"type": "reopened", "seat": after.turn.seat})
    return Outcome(after, events)


def _lines_of(sheet: Iterable[Event]) -> list[_Line]:
    lines: list[_Line] = []
    for event in sheet:
        match event["type"], event["seat"]:
            case "banked" | "farkel", int(seat):
                lines.append(Enter(seat, event["points"]))
            case "resigned", int(seat):
                lines.append(Resign(seat))
            case "joined", _:
                lines.append(Join())
    return lines


def _find(lines: Sequence[_Line], number: int | None) -> _Entry:
    """The latest entry, unless `number` names another."""
    entries = [(at, line) for at, line in enumerate(lines) if isinstance(line, Enter)]
    number = len(entries) - 1 if number is None else number
    if not 0 <= number < len(entries):
        raise NoSuchEntry
    return _Entry(number, *entries[number])


def _played_through(pad: Pad, lines: Sequence[_Line]) -> Pad:
    """Raises `CannotAmend`, with the entry that would no longer stand."""
    game, events = start_pad(pad.rules, pad.sheet[0]["seats"], pad.first)
    for line in lines:
        if game.turn is None and isinstance(line, Resign):
            continue  # the game turns out to have been over before they left
        try:
            game, more = _follow(game, line)
        except Refusal as refusal:
            raise _in_the_way(game, line, refusal) from None
        events += more
    assert isinstance(game, Pad)
    sheet = tuple(event | {"n": n} for n, event in enumerate(events))
    return replace(game, sheet=sheet)


def _in_the_way(game: Game, line: _Line, refusal: Refusal) -> CannotAmend:
    entry = sum(standing.turns for standing in game.standings)
    if isinstance(line, Join):
        return CannotAmend(Why.latecomer_in_the_way, entry=entry)
    if not isinstance(refusal, CannotBank):
        return CannotAmend(Why.ends_sooner, entry=entry)
    cause = refusal.reason or ""
    return CannotAmend(Why.entry_in_the_way, entry=entry, cause=cause, **refusal.params)
