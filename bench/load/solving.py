"""Solving Classic, by turns with another version."""

import asyncio

from bench.load.processes import ROOT
from bench.load.run import Run
from bench.strategy import solved_in

_ROUNDS = 3


async def solve(run: Run) -> None:
    checkouts, rounds = [ROOT, *filter(None, [run.against])], []
    for number in range(_ROUNDS):
        in_turn = checkouts[:: -1 if number % 2 else 1]
        rounds.append({each: await asyncio.to_thread(solved_in, each) for each in in_turn})
    run.note_median("solve.cpu_seconds", (solves[ROOT][0] for solves in rounds))
    if other := run.against:
        run.note_key("solve_vs_other", (solves[ROOT][0] / solves[other][0] for solves in rounds))
        difference = abs(rounds[0][ROOT][1] - rounds[0][other][1]).max()
        run.note("solve.largest_difference", float(difference))
