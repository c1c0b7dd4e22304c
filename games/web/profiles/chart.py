"""A profile's charts: its rating and its error rate over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor

from games.models import Result

_MOST_BANDS = 4
_RATING_STEPS = (10, 20, 50, 100, 200, 500, 1000)
_ERROR_STEPS = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 25)
# One game's error rate says little, so a long history is shown as runs of games.
_MOST_RUNS = 10


@dataclass(frozen=True)
class Chart:
    """Coordinates run from 0 to 100 both ways, and the page stretches them to fit."""

    results: Sequence[Result]
    values: Sequence[float]
    # The labelled values, highest first, evenly spaced from the top edge to the bottom.
    ticks: list[float]

    @property
    def line(self) -> str:
        gap = 100 / (len(self.values) - 1)
        return " ".join(f"{n * gap:.1f},{self._y(v):.1f}" for n, v in enumerate(self.values))

    @property
    def grid(self) -> str:
        return "".join(f"M0 {self._y(tick):.1f}H100" for tick in self.ticks)

    @property
    def lowest(self) -> float:
        return min(self.values)

    @property
    def highest(self) -> float:
        return max(self.values)

    def _y(self, value: float) -> float:
        return 100 * (self.ticks[0] - value) / (self.ticks[0] - self.ticks[-1])


def rating_chart(results: Sequence[Result]) -> Chart | None:
    """From rated results, oldest first."""
    if not results:
        return None
    steps = [results[0].rating_before, *(result.rating_after for result in results)]
    ratings = [rating for rating in steps if rating is not None]
    return Chart(results, ratings, _ticks(min(ratings), max(ratings), _RATING_STEPS))


def error_chart(results: Sequence[Result]) -> Chart | None:
    """From reviewed results, oldest first. In percent of a win for each decision."""
    if len(results) < 2:
        return None
    count = min(len(results), _MOST_RUNS)
    edges = [len(results) * n // count for n in range(count + 1)]
    runs = [results[first:end] for first, end in pairwise(edges)]
    rates = [100 * sum(r.errors for r in run) / sum(r.decisions for r in run) for run in runs]
    return Chart(results, rates, _ticks(0, max(rates), _ERROR_STEPS))


def _ticks(least: float, most: float, steps: Sequence[float]) -> list[float]:
    for step in steps:
        bottom = floor(least / step)
        top = max(ceil(most / step), bottom + 1)
        if top - bottom <= _MOST_BANDS:
            break
    return [n * step for n in range(top, bottom - 1, -1)]
