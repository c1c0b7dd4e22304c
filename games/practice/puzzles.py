"""Positions in which the obvious move is wrong. Their dice come from the puzzle's number alone."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from games.engine import CLASSIC, Bank, Game, Move, Roll, Turn, apply
from games.engine.rules import POINT_STEP
from games.engine.scoring import every_keep
from games.models import Question
from games.practice.problems import Problem
from games.runtime.advice_limits import THINKING, THINKING_MS
from games.runtime.site_advisor import advisor
from games.strategy.hypothetical import game_at
from games.strategy.seeded_dice import SeededDice

# The least win chance that the obvious move gives up.
LEAST_COST = 0.005
# By the dice left: the total at which a rule of thumb banks. It always rolls four or more.
_BANKS_FROM = {1: 0, 2: 0, 3: 400}
# Puzzles take these in turn, so that no one answer is always right.
_LESSONS = ("keep_less", "roll_on", "bank")
# After so many positions any lesson will do, since someone is waiting.
_MOST_TRIES = 60
# Turns from the same scores share the solver's plan, which is most of the work.
_TURNS_FROM_THE_SAME_SCORES = 10


def puzzle(number: int, address: str) -> Question:
    """Made for the first who gets this far, and stored. Raises `RateLimited` and `Busy`."""
    if found := Question.objects.filter(puzzle=number).first():
        return found
    with THINKING.turn(), THINKING_MS.timing(address):
        problem = make(number)
    fields = problem.as_fields(obvious_move(problem.game))
    return Question.objects.get_or_create(puzzle=number, defaults=fields)[0]


def make(number: int) -> Problem:
    lesson = _LESSONS[(number - 1) % len(_LESSONS)]
    # It takes a big turn to make rolling many dice wrong, and luck alone is slow to bring one.
    games = _positions(number, after_hot_dice=lesson == "bank")
    likely = islice((game for game in games if _may_teach(game, lesson)), _MOST_TRIES)
    for game in likely:
        if _lesson_of(problem := Problem.solved(game, advisor)) == lesson:
            return problem
    problems = (Problem.solved(game, advisor) for game in _positions(number, after_hot_dice=False))
    return next(filter(_lesson_of, problems))


def obvious_move(game: Game) -> Move:
    """Keep the most points, and bank by a rule of thumb, or on reaching the target."""
    turn, keep = game.turn, game.keeps()[0]
    assert turn is not None
    total = turn.points + keep.points
    enough = _BANKS_FROM.get(turn.dice_after(keep.dice), game.rules.target)
    to_go = game.rules.target - game.standings[turn.seat].score
    banks = game.can_bank(keep) and total >= min(enough, to_go)
    return Bank(turn.seat, keep.dice) if banks else Roll(turn.seat, keep.dice)


def _may_teach(game: Game, lesson: str) -> bool:
    """Far quicker than solving it."""
    keeps, banks = game.keeps(), isinstance(obvious_move(game), Bank)
    if lesson == "keep_less":
        return len(keeps) > 1
    return banks if lesson == "roll_on" else not banks and game.can_bank(keeps[0])


def _lesson_of(problem: Problem) -> str | None:
    obvious, best = obvious_move(problem.game), problem.best
    if problem.cost(obvious) < LEAST_COST:
        return None
    if best.keep != obvious.keep:
        return "keep_less"
    return "bank" if isinstance(best, Bank) else "roll_on"


def _positions(seed: int, *, after_hot_dice: bool) -> Iterator[Game]:
    """The decisions in turns that go on until they farkel, in games for two, without end."""
    dice, scores = SeededDice(seed), range(CLASSIC.opening, CLASSIC.target, POINT_STEP)
    hot_dice = [keep for keep in every_keep(CLASSIC) if len(keep.dice) == CLASSIC.dice_count]
    while True:
        tray = (dice.random.choice(hot_dice),) if after_hot_dice else ()
        game = game_at(CLASSIC, dice.random.choices(scores, k=2))
        start = replace(game, turn=Turn(0, tray=tray))
        for _ in range(_TURNS_FROM_THE_SAME_SCORES):
            game = apply(start, Roll(0), dice).game
            while game.turn and game.turn.seat == 0:
                yield game
                game = apply(game, Roll(0, game.keeps()[0].dice), dice).game
