"""A game's story in win chance: what the dice did, and what the players did.

A player alone cannot lose, so their story is told in points: each "chance" here is then the
final score to expect.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from games.engine import Abandon, Bank, Event, Game, Move, Roll, Rules, Step, Turn, replay
from games.strategy.advisor import Advisor, Option
from games.strategy.reviewing.verdicts import (
    CHANCE,
    POINTS,
    Mark,
    Unit,
    Verdict,
    mark_for,
    verdict_on,
)
from games.strategy.rolls import Floats
from games.strategy.solo import is_solo

_COSTLIEST = 3


@dataclass(frozen=True, slots=True)
class Moment:
    """Each seat's chance after the step whose last event is number `n`; 0 until it joins."""

    n: int
    by_seat: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Decision:
    """A player's own choice among several moves. `n` is the number of its first event."""

    n: int
    turn: Turn
    # Under `exact`, the total that wins.
    ceiling: int | None
    played: Move
    best: Move
    best_chance: float
    cost: float
    mark: Mark | None


@dataclass(frozen=True, slots=True)
class SeatReview:
    """One seat's account: start + luck - errors + gifts + other = result."""

    seat: int
    start: float
    # What all the dice did to this seat's chance; `own_luck` is the part that it rolled itself.
    luck: float
    own_luck: float
    # The chance that it gave up, and the chance that the others' errors gave it.
    errors: float
    gifts: float
    # Nobody's luck or error: comings and goings, a stand-in's choices, an estimate's second
    # thoughts. A latecomer starts on 0, and the chance that they had on joining is here.
    other: float
    # 1 or 0; in a game that was abandoned or is still in play, the latest chance.
    result: float
    decisions: tuple[Decision, ...]
    costliest: tuple[Decision, ...]
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Review:
    exact: bool
    moments: tuple[Moment, ...]
    seats: tuple[SeatReview, ...]
    unit: Unit = CHANCE


def review(rules: Rules, events: Sequence[Event], advisor: Advisor) -> Review:
    """Review a game from its first event, finished or not. Raises the engine's `ReplayError`."""
    story = list(replay(rules, events))
    if not story:
        return Review(exact=False, moments=(), seats=())
    seats = len(story[-1].game.standings)
    unit = POINTS if is_solo(story[-1].game) else CHANCE
    books = _Books(advisor, story[0].game, seats, unit)
    for before, step in pairwise(story):
        books.enter(before.game, step)
    return Review(books.exact, tuple(books.moments), tuple(map(books.close, range(seats))), unit)


class _Books:
    """Every change in the chances, entered under its cause."""

    def __init__(self, advisor: Advisor, game: Game, size: int, unit: Unit) -> None:
        self._advisor = advisor
        self._size = size
        self._unit = unit
        self.exact = True
        self.moments = [Moment(0, self._standing(game))]
        # [mover, seat]: what the mover's dice and choices did to each seat's chance.
        self._dice: Floats = np.zeros((size, size))
        self._choices: Floats = np.zeros((size, size))
        self._other: Floats = np.zeros(size)
        self._decisions: list[list[Decision]] = [[] for _ in range(size)]

    def enter(self, game: Game, step: Step) -> None:
        latest = self.moments[-1]
        undecided = isinstance(step.action, Abandon) and self._unit is CHANCE
        after = latest.by_seat if undecided else self._standing(step.game)
        explained = latest.by_seat
        if isinstance(step.action, Roll | Bank):
            explained = self._enter_choice(game, step.action, step.events[0], latest.n + 1)
        if isinstance(step.action, Roll):
            farkel = any(event["type"] == "farkel" for event in step.events)
            rolled = after
            if farkel and self._unit is CHANCE:
                rolled = self._for_all(self._advisor.after_farkel(game))
            self._dice[step.action.seat] += np.subtract(rolled, explained)
            explained = rolled
        self._other += np.subtract(after, explained)
        self.moments.append(Moment(latest.n + len(step.events), after))

    def _enter_choice(self, game: Game, move: Move, event: Event, n: int) -> tuple[float, ...]:
        options = self._advisor.options(game)
        chosen = next(option for option in options if option.move == move)
        change = np.subtract(self._after(chosen), self._after(options[0]))
        if len(options) == 1 or event.get("by") == "stand_in":
            self._other += change
        else:
            self._choices[move.seat] += change
            self._decisions[move.seat].append(self._decision(game, n, chosen, options[0]))
        return self._after(chosen)

    def _decision(self, game: Game, n: int, chosen: Option, best: Option) -> Decision:
        turn = game.turn
        assert turn is not None
        most = self._after(best)[turn.seat]
        cost = max(most - self._after(chosen)[turn.seat], 0.0)
        mark = mark_for(cost, self._unit)
        return Decision(n, turn, game.ceiling(turn.seat), chosen.move, best.move, most, cost, mark)

    def _standing(self, game: Game) -> tuple[float, ...]:
        if self._unit is POINTS:
            return (self._advisor.expected_score(game),)
        chances, exact = self._advisor.win_chances(game)
        self.exact &= exact
        return self._for_all(chances)

    def _after(self, option: Option) -> tuple[float, ...]:
        return (option.worth,) if self._unit is POINTS else self._for_all(option.by_seat)

    def _for_all(self, chances: tuple[float, ...]) -> tuple[float, ...]:
        """With no chance for the seats that have yet to join."""
        return chances + (0.0,) * (self._size - len(chances))

    def close(self, seat: int) -> SeatReview:
        errors = [sum((d.cost for d in decisions), 0.0) for decisions in self._decisions]
        rivals = [errors[s] for s, made in enumerate(self._decisions) if made and s != seat]
        decisions = self._decisions[seat]
        costly = [decision for decision in decisions if decision.cost >= self._unit.worth_showing]
        luck = float(self._dice[:, seat].sum())
        return SeatReview(
            seat=seat,
            start=self.moments[0].by_seat[seat],
            luck=luck,
            own_luck=float(self._dice[seat, seat]),
            errors=errors[seat],
            gifts=float(np.delete(self._choices[:, seat], seat).sum()),
            other=float(self._other[seat]),
            result=self.moments[-1].by_seat[seat],
            decisions=tuple(decisions),
            costliest=tuple(sorted(costly, key=lambda decision: -decision.cost)[:_COSTLIEST]),
            verdict=verdict_on(luck, errors[seat], rivals if decisions else [], self._unit),
        )
