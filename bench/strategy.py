"""The figures in docs/strategy.md: `python -m bench.strategy BENCHMARK`."""

import argparse
import json
import os
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np

from games.engine import CLASSIC, PRESETS, Event, Game, Rules, apply, make_rules, start
from games.engine.rules import POINT_RANGES, SWITCHES
from games.strategy.advisor import Advisor
from games.strategy.bots.arena import play_out
from games.strategy.bots.levels import Level, bot_move
from games.strategy.hypothetical import game_at
from games.strategy.reviewing.review import review
from games.strategy.reviewing.verdicts import MARKS
from games.strategy.seeded_dice import SeededDice
from games.strategy.solving import store

HERE = Path(__file__).resolve().parents[1]
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
# Uses only what every release has.
SOLVE = """
import io, json, sys, time, numpy
from games.engine import Rules
from games.strategy.solving.solver import solve
before = time.process_time()
table = solve(Rules(**json.loads(sys.argv[1])))
numpy.save(output := io.BytesIO(), time.process_time() - before)
numpy.save(output, table)
sys.stdout.buffer.write(output.getvalue())
"""
ADVISOR = Advisor()
# The longest games there can be: little scores, little may be banked, and six dice never farkel.
SLOWEST = replace(
    PRESETS["simple"],
    target=50000,
    min_bank=1000,
    three_ones=0,
    nothing=50,
    farkel_penalty=1000,
    ending="beat_leader",
)
# The longest turns, under all the rules that add to the work.
RICHEST = make_rules(
    overrides={field: most for field, (_, most) in POINT_RANGES.items() if most >= 10000}
    | dict.fromkeys(SWITCHES, True)
    | {"ending": "exact", "farkel_penalty": 1000}
)
HOUSE_RULES = {
    "piggyback": Rules(piggyback=True),
    "equal_turns": Rules(ending="equal_turns"),
    "exact": Rules(ending="exact"),
    "rounds": Rules(ending="rounds"),
}
RULE_SETS = {
    "classic": CLASSIC,
    "zilch": PRESETS["zilch"],
    **HOUSE_RULES,
    "slowest": SLOWEST,
    "richest": RICHEST,
}


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds of process time and of wall time."""
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return (time.process_time() - cpu) * 1000, (time.perf_counter() - wall) * 1000


def report(label: str, timings: list[tuple[float, float]]) -> None:
    cpu, wall = np.transpose(timings)
    print(
        f"{label:42} CPU median {np.median(cpu):8.1f}  most {cpu.max():8.1f} ms"
        f"   wall median {np.median(wall):8.1f}  most {wall.max():8.1f} ms"
    )


def recorded(game: Game, levels: list[Level], dice: SeededDice) -> list[Event]:
    return [event for step in play_out(game, levels, ADVISOR, dice) for event in step.events]


def whole_game(rules: Rules, levels: list[Level], seed: int) -> list[Event]:
    game, started = start(rules, len(levels), seed % len(levels))
    return started + recorded(game, levels, SeededDice(seed))


def speed(positions: int) -> None:
    """Hints in positions not seen before, one in four of them in the last round; and reviews."""
    random = Random(0)
    for name, rules in RULE_SETS.items():
        report(f"{name}: set-up", [timed(partial(ADVISOR.hint, game_at(rules, [0, 0, 0])))])
        for seats in (2, 4, 8):
            timings = []
            for number in range(positions):
                scores = [random.randrange(0, rules.target, 50) for _ in range(seats)]
                if number % 4 == 0 and rules.ending != "exact":
                    scores[-1] = rules.target + random.randrange(0, 1000, 50)
                game = game_at(rules, scores, 0, (1, 1, 1, 5, 5, 2))
                timings.append(timed(partial(ADVISOR.hint, game)))
            report(f"{name}: cold decision, {seats} players", timings)
    for seats in (2, 4, 8):
        games = [whole_game(CLASSIC, ["easy"] * seats, seed) for seed in range(10)]
        timings = [timed(partial(review, CLASSIC, events, ADVISOR)) for events in games]
        report(f"classic: review, {seats} players", timings)


def solves(rounds: int, against: Path | None, changes: str) -> None:
    """Classic with `changes`, each time in a new process, by turns with another checkout."""
    checkouts = [HERE, against] if against else [HERE]
    seconds, tables = np.zeros((rounds, len(checkouts))), {}
    for number in range(rounds):
        for at, checkout in list(enumerate(checkouts))[:: -1 if number % 2 else 1]:
            seconds[number, at], tables[at] = solved_in(checkout, changes)
    for checkout, times in zip(checkouts, seconds.T, strict=True):
        print(f"{checkout}: seconds of CPU, {_spread(times)}")
    if against:
        print(f"this ÷ the other: {_spread(seconds[:, 0] / seconds[:, 1])}")
        print(f"largest difference from the other's table: {abs(tables[0] - tables[1]).max():.1e}")
    if shipped := store.find(make_rules(overrides=json.loads(changes)), None):
        print(f"largest difference from the shipped: {abs(tables[0] - shipped.table).max():.1e}")


def solved_in(checkout: Path, changes: str = "{}") -> tuple[float, np.ndarray]:
    """The seconds of CPU that it took, and the table."""
    command = [str(checkout.resolve() / ".venv/bin/python"), "-B", "-c", SOLVE, changes]
    output = BytesIO(subprocess.check_output(command, cwd=checkout, env=os.environ | ONE_THREAD))
    return float(np.load(output)), np.load(output)


def _spread(figures: np.ndarray) -> str:
    return f"median {np.median(figures):.3g} ({figures.min():.3g} to {figures.max():.3g})"


def bots(games: int) -> None:
    """Every decision of whole games. Forced rolls, which cost nothing, are left out."""
    tables: list[tuple[Level, int]] = [("steady", 2), ("steady", 8)]
    tables += [("expert", seats) for seats in (2, 3, 4, 8)]
    for level, seats in tables:
        whole_game(CLASSIC, [level] * seats, seed=1)  # set-up
        dice, cpu = SeededDice(0), []
        for number in range(games):
            game = start(CLASSIC, seats, number % seats).game
            while game.turn:
                before = time.process_time()
                move = bot_move(game, level, ADVISOR)
                if game.turn.dice:
                    cpu.append((time.process_time() - before) * 1000)
                game = apply(game, move, dice).game
        print(
            f"{level}, {seats} players, {len(cpu):5} decisions: CPU mean {np.mean(cpu):.3f}",
            f" median {np.median(cpu):.3f}  99th percentile {np.quantile(cpu, 0.99):.3f} ms",
        )


def calibration(games: int) -> None:
    """Each seat's chance at the start of each turn, against how experts' games then ended.

    Luck averages zero, so taking the later luck off a result leaves its mean as it was and
    removes most of its noise. Both means are shown.
    """
    for seats in (3, 4):
        dice, rows = SeededDice(seats), []
        for number in range(games):
            rows.append(_forecasts(start(CLASSIC, seats, number % seats).game, dice))
        said, won, less_luck = np.hstack(rows)
        game = np.repeat(np.arange(games), [row.shape[1] for row in rows])
        print(f"{seats} players, {games} games\n  forecasts   said    won         won less luck")
        for tenth in range(10):
            band = np.minimum(said * 10, 9).astype(int) == tenth
            means = (
                f"{result[band].mean():6.1%} ± {_noise((result - said)[band], game[band]):.1%}"
                for result in (won, less_luck)
            )
            print(f"  {band.sum():9} {said[band].mean():6.1%}", *means)


def _noise(misses: np.ndarray, game: np.ndarray) -> float:
    """Half the 95% interval of the mean miss. One game's forecasts stand or fall together."""
    by_game = np.bincount(game, misses - misses.mean())
    return 1.96 * float(np.linalg.norm(by_game)) / len(misses)


def endgames(games: int) -> None:
    """Single positions, where the estimate is at its weakest, each played out by experts."""
    for scores in (
        [5000, 8000, 6500],
        [8500, 9000, 7000],
        [9500, 9500, 9500],
        [9800, 9900, 9850],
        [9000, 9500, 10200],
        [2000, 6000, 4000, 7000],
        [8000, 9000, 8500, 7000],
        [9500, 9500, 9500, 9500],
        [9800, 9900, 9850, 9950],
        [9500, 9000, 9700, 10200],
    ):
        dice, game = SeededDice(0), game_at(CLASSIC, scores)
        firsts = [_forecasts(game, dice)[:, : len(scores)] for _ in range(games)]
        said, _, less_luck = np.mean(firsts, axis=0)
        noise = 1.96 * np.std(firsts, axis=0)[2].max() / games**0.5
        print(f"{scores!s:28} largest miss {abs(said - less_luck).max():5.1%} ± {noise:.1%}")


def _forecasts(game: Game, dice: SeededDice) -> np.ndarray:
    """[(said, won, won less later luck), (turn, seat)] for one game between experts."""
    said, luck_before = [], []
    luck = np.zeros(len(game.standings))
    for step in play_out(game, ["expert"] * len(luck), ADVISOR, dice):
        before = np.array(ADVISOR.win_chances(game).by_seat)
        if game.turn and not game.turn.dice:
            said.append(before)
            luck_before.append(luck.copy())
        happened = {event["type"] for event in step.events}
        if "farkel" in happened:
            luck += ADVISOR.after_farkel(game) - before
        elif "rolled" in happened:
            luck += ADVISOR.win_chances(step.game).by_seat - before
        game = step.game
    won = np.tile(ADVISOR.win_chances(game).by_seat, (len(said), 1))
    return np.reshape([said, won, won - (luck - luck_before)], (3, -1))


def edge(games: int) -> None:
    """One expert's win rate among steady bots, less its luck: the arena's mean, sooner."""
    for rivals in (3, 1):
        levels: list[Level] = ["expert"]
        levels.extend("steady" for _ in range(rivals))
        records = (whole_game(CLASSIC, levels, seed) for seed in range(games))
        seats = (review(CLASSIC, events, ADVISOR).seats[0] for events in records)
        earned = [seat.result - seat.luck for seat in seats]
        noise = 1.96 * np.std(earned) / games**0.5
        print(f"{len(levels)} players: expert wins {np.mean(earned):.1%} ± {noise:.1%}")


def house_rules(games: int) -> None:
    """Under each rule that is only estimated: the first of two experts, and one against steady."""
    for name, rules in HOUSE_RULES.items():
        dice, game = SeededDice(0), start(rules, 2, 0).game
        said, _, found = np.transpose([_forecasts(game, dice)[:, 0] for _ in range(games)])
        records = (whole_game(rules, ["expert", "steady"], seed) for seed in range(games))
        seats = (review(rules, events, ADVISOR).seats[0] for events in records)
        earned = np.array([seat.result - seat.luck for seat in seats])
        first, expert = (
            f"{won.mean():.1%} ± {1.96 * won.std() / games**0.5:.1%}" for won in (found, earned)
        )
        print(f"{name}: the first is given {said[0]:.1%} and wins {first}; expert wins {expert}")


def marks(games: int) -> None:
    """What the review says of each bot's play in two-player Classic."""
    levels: list[Level] = ["easy", "steady"]
    reviews = [review(CLASSIC, whole_game(CLASSIC, levels, seed), ADVISOR) for seed in range(games)]
    for seat, level in enumerate(levels):
        decisions = [d for found in reviews for d in found.seats[seat].decisions]
        counts = Counter(decision.mark for decision in decisions)
        print(
            f"{level}, a game: {len(decisions) / games:.1f} decisions,",
            f"{sum(d.cost for d in decisions) / games:.1%} given up,",
            ", ".join(f"{counts[mark] / games:.2f} {mark}" for mark in MARKS),
        )


if __name__ == "__main__":
    benchmarks: dict[str, tuple[Callable[..., None], int]] = {
        "speed": (speed, 100),
        "bots": (bots, 20),
        "solve": (solves, 3),
        "calibration": (calibration, 200),
        "endgames": (endgames, 200),
        "edge": (edge, 200),
        "house_rules": (house_rules, 100),
        "marks": (marks, 200),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("--repeats", type=int, help="how many positions, solves or games")
    parser.add_argument(
        "--against", type=Path, metavar="CHECKOUT", help="solve: another version, set up already"
    )
    parser.add_argument("--rules", default="{}", help="solve: changes to Classic, as JSON")
    arguments = parser.parse_args()
    run, repeats = benchmarks[arguments.benchmark]
    if run is solves:
        run = partial(solves, against=arguments.against, changes=arguments.rules)
    run(arguments.repeats or repeats)
