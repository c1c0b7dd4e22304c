"""A game made from a few numbers, so that advice can be asked about any position."""

from collections.abc import Sequence

from games.engine import MAX_SEATS, MIN_SEATS, Game, Keep, Rules, Standing, Turn, legal_keeps
from games.engine.dice import DICE_IN_HAND, FACES
from games.engine.rules import POINT_STEP

MOST_POINTS = 1_000_000


class InvalidPosition(ValueError):
    """No move is to be made in such a position, because of the value of `field`."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field} {problem}")
        self.field = field
        self.problem = problem


def game_at(
    rules: Rules, scores: Sequence[int], turn_points: int = 0, dice: Sequence[int] = ()
) -> Game:
    """Seat 0 is to move, and the others follow in order. Raises `InvalidPosition`.

    A score of 0 is not yet on the board, and an opponent at or above the target makes this
    the mover's last turn. Nobody has any farkels running.
    """
    _check_scores(rules, scores)
    _check_turn(rules, turn_points, dice)
    # Whoever follows the mover and is short of the target has a last turn still to come.
    finisher = next((seat for seat, score in enumerate(scores) if score >= rules.target), None)
    standings = tuple(
        Standing(score, on_board=score != 0, scored_at=(seat - (finisher or 0)) % len(scores))
        for seat, score in enumerate(scores)
    )
    tray = (Keep((), turn_points, ()),) if turn_points else ()
    last_round = None if finisher is None else tuple(range(finisher))
    return Game(rules, standings, 0, Turn(0, tuple(dice), tray), last_round=last_round)


def _check_scores(rules: Rules, scores: Sequence[int]) -> None:
    if not MIN_SEATS <= len(scores) <= MAX_SEATS:
        raise InvalidPosition("scores", f"must be those of {MIN_SEATS} to {MAX_SEATS} players.")
    for score in scores:
        _check_points("scores", score, least=-MOST_POINTS if rules.farkel_penalty else 0)
    if scores[0] >= rules.target:
        raise InvalidPosition("scores", "must begin with the mover's, which is below the target.")
    if rules.ending == "sudden" and max(scores) >= rules.target:
        raise InvalidPosition("scores", "must be below the target, which ends this game at once.")


def _check_turn(rules: Rules, turn_points: int, dice: Sequence[int]) -> None:
    _check_points("turn_points", turn_points, least=0)
    if len(dice) > DICE_IN_HAND or any(face not in FACES for face in dice):
        raise InvalidPosition("dice", f"must be up to {DICE_IN_HAND} faces from 1 to 6.")
    if turn_points and not dice:
        raise InvalidPosition("dice", "must hold the roll on the table once the turn has points.")
    if dice and not legal_keeps(rules, dice):
        raise InvalidPosition("dice", "score nothing: after a farkel there is no move to make.")


def _check_points(field: str, points: int, least: int) -> None:
    if not least <= points <= MOST_POINTS:
        raise InvalidPosition(field, f"must be from {least:,} to {MOST_POINTS:,}.")
    if points % POINT_STEP:
        raise InvalidPosition(field, f"must be in multiples of {POINT_STEP}.")
