"""What the result tells of a game: the race, its best and worst turns, and who was lucky."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from games.engine import Event, Rules
from games.web.review.score_sheet import Row, rows_of
from games.web.review.tallies import tally

# Fewer farkels than predicted by less than this is nothing to remark on.
_LEAST_LUCK = 1


class Luck(NamedTuple):
    seat: int
    player: str
    farkels: int
    predicted: float


@dataclass(frozen=True)
class Story:
    # By seat, the points of an SVG polyline. Coordinates run from 0 to 100 both ways.
    race: list[str]
    # Who led after each stage, without repeats. A tie leaves the lead where it was.
    leaders: list[str]
    # Even in the middle of a round.
    led_all_along: bool
    best_turn: Row
    worst_farkel: Row | None
    luckiest: Luck | None

    @property
    def lead_changes(self) -> int:
        return len(self.leaders) - 1


def story_of(rules: Rules, names: Sequence[str], events: Sequence[Event]) -> Story | None:
    """None unless something was banked."""
    rows = rows_of(names, events)
    if not any(row.banked for row in rows):
        return None
    scores = _scores_by_stage(rows, len(names))
    return Story(
        race=_lines(scores),
        leaders=[names[seat] for seat in _leaders(scores)],
        led_all_along=len(_leaders(_scores_after([[row] for row in rows], len(names)))) == 1,
        best_turn=max(rows, key=lambda row: row.banked),
        worst_farkel=max(
            (row for row in rows if row.outcome == "farkel" and row.lost),
            key=lambda row: row.lost,
            default=None,
        ),
        luckiest=_luckiest(rules, names, events),
    )


def _scores_by_stage(rows: Sequence[Row], seats: int) -> list[list[int]]:
    """After each round or, if there was only one, after each turn."""
    rounds = [list(in_round) for _, in_round in groupby(rows, key=lambda row: row.turn)]
    return _scores_after(rounds if len(rounds) > 1 else [[row] for row in rows], seats)


def _scores_after(stages: list[list[Row]], seats: int) -> list[list[int]]:
    scores, totals = [[0] * seats], Counter[int]()
    for stage in stages:
        for row in stage:
            totals[row.seat] = row.total
        scores.append([totals[seat] for seat in range(seats)])
    return scores


def _lines(scores: list[list[int]]) -> list[str]:
    least, most = min(map(min, scores)), max(map(max, scores))
    across, down = 100 / (len(scores) - 1), 100 / max(most - least, 1)
    return [
        " ".join(f"{n * across:.1f},{(most - score) * down:.1f}" for n, score in enumerate(own))
        for own in zip(*scores, strict=True)
    ]


def _leaders(scores: list[list[int]]) -> list[int]:
    alone_in_front = (now.index(max(now)) for now in scores if now.count(max(now)) == 1)
    return [seat for seat, _ in groupby(alone_in_front)]


def _luckiest(rules: Rules, names: Sequence[str], events: Sequence[Event]) -> Luck | None:
    """By farkels alone. The review's luck also weighs what was rolled, but takes the solver."""
    tallies = [tally(rules, events, seat) for seat in range(len(names))]
    lucks = (
        Luck(seat, names[seat], own.farkels, own.predicted_farkels.mean)
        for seat, own in enumerate(tallies)
    )
    best = max(lucks, key=lambda luck: luck.predicted - luck.farkels)
    return best if len(names) > 1 and best.predicted - best.farkels >= _LEAST_LUCK else None
