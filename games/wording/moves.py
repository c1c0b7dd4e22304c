"""Moves and their reasons, in words."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import (
    Bank,
    Game,
    Keep,
    Move,
    Roll,
    Rules,
    Turn,
    farkel_chance,
    legal_keeps,
    score,
)
from games.engine.turn_ends import bank
from games.strategy.advisor import Hint
from games.strategy.position import stake_of

_NUMBERS = ("one", "two", "three", "four", "five", "six")


def hint_reason(game: Game, hint: Hint) -> str:
    """Such as "Keep only the 1 and roll five: wins 52% against 50% for keeping one 1 + one 5"."""
    rules, turn, rival = game.rules, game.turn, hint.rival
    assert turn is not None
    if hint.score is None and _wins_at_once(game, turn, hint.move):
        return f"{describe(rules, turn, hint.move)}: it wins the game"
    if hint.score is not None:
        scores = _scores(hint.score, rival.worth) if rival else f"{hint.score:,.0f}"
        why = f"expect to finish on {scores}"
    else:
        chance = hint.win_chance
        why = f"wins {_chances(chance, rival.worth)}" if rival else f"{chance:.0%} to win"
    if rival:
        why += f" {_instead_in_full(rules, turn, hint.move, rival.move)}"
    return f"{describe(rules, turn, hint.move)}: {why}{'' if hint.exact else ' (an estimate)'}"


def why_better(
    rules: Rules,
    turn: Turn,
    best: Move,
    played: Move,
    worths: Sequence[float],
    ceiling: int | None,
    in_points: bool,
) -> str:
    """The two moves' chances of winning, or final scores, and the risk in each that is a roll."""
    lead = (
        f"Expect to finish on {_scores(*worths)}" if in_points else f"It wins {_chances(*worths)}"
    )
    rolls = [stake_of(rules, turn, move) for move in (best, played) if isinstance(move, Roll)]
    risks = dict.fromkeys(_risk(rules, dice, ceiling and ceiling - total) for total, dice in rolls)
    return " ".join([f"{lead} {_instead(rules, turn, best, played)}.", *risks])


def describe(rules: Rules, turn: Turn, move: Move) -> str:
    """Such as "Keep only the 1 and roll five"."""
    keep, (total, dice) = score(rules, move.keep), stake_of(rules, turn, move)
    if keep:
        then = f"bank {total:,}" if isinstance(move, Bank) else f"roll {_NUMBERS[dice - 1]}"
        return f"Keep {_kept(rules, turn, keep)} and {then}"
    if total:
        return f"Take {total:,} and roll {_NUMBERS[dice - 1]}"
    return "Start afresh" if turn.offer else "Roll the dice"


def what_follows(rules: Rules, turn: Turn, move: Move) -> str:
    """Such as "Roll 5 dice", to stand beside a picture of the dice kept."""
    total, dice = stake_of(rules, turn, move)
    if isinstance(move, Bank):
        words = _("Bank %(points)s")
    elif move.piggyback:
        words = ngettext(
            "Take %(points)s and roll %(count)s die",
            "Take %(points)s and roll %(count)s dice",
            dice,
        )
    elif turn.offer:
        words = _("Start afresh")
    else:
        words = ngettext("Roll %(count)s die", "Roll %(count)s dice", dice)
    return words % {"points": intcomma(total), "count": dice}


def _wins_at_once(game: Game, turn: Turn, move: Move) -> bool:
    total = stake_of(game.rules, turn, move)[0]
    return isinstance(move, Bank) and bank(game, turn.seat, total, []).game.winner == turn.seat


def _kept(rules: Rules, turn: Turn, keep: Keep) -> str:
    if len(keep.dice) == rules.dice_count:
        return f"all {_NUMBERS[rules.dice_count - 1]}"
    name = f"the {keep.dice[0]}" if len(keep.dice) == 1 else keep.name.lower()
    leaves_some = any(len(other.dice) > len(keep.dice) for other in legal_keeps(rules, turn.dice))
    return f"only {name}" if leaves_some else name


def _instead_in_full(rules: Rules, turn: Turn, best: Move, rival: Move) -> str:
    """Where nothing else shows which dice the other move keeps."""
    keep = score(rules, rival.keep)
    if not keep or rival.keep == best.keep or type(rival) is type(best):
        return _instead(rules, turn, best, rival)
    if isinstance(rival, Bank):
        return _("for keeping %(dice)s and banking") % {"dice": _kept(rules, turn, keep)}
    return _("for keeping %(dice)s and rolling on") % {"dice": _kept(rules, turn, keep)}


def _instead(rules: Rules, turn: Turn, best: Move, rival: Move) -> str:
    if turn.offer:
        takes = isinstance(rival, Roll) and rival.piggyback
        return f"for taking the {turn.offer.points:,}" if takes else "for starting afresh"
    keep = score(rules, rival.keep)
    if keep and type(rival) is type(best):
        return f"for keeping {_kept(rules, turn, keep)}"
    return "for banking" if isinstance(rival, Bank) else "for rolling on"


def _risk(rules: Rules, dice: int, room: int | None) -> str:
    """`room` is what is still needed under `exact`."""
    farkel = "One die farkels" if dice == 1 else f"{_NUMBERS[dice - 1].title()} dice farkel"
    risk = f"{farkel_chance(rules, dice, room):.0%}"
    if risk == f"{farkel_chance(rules, dice):.0%}":
        return f"{farkel} {risk} of the time."
    return f"{farkel} {risk} of the time with exactly {room:,} to go."


def _scores(better: float, worse: float) -> str:
    if round(better) == round(worse):
        return f"{better:,.0f}, about the same as"
    return f"{better:,.0f} against {worse:,.0f}"


def _chances(better: float, worse: float) -> str:
    """With only as many decimals as it takes to tell the two apart."""
    for places in range(3):
        if f"{better:.{places}%}" != f"{worse:.{places}%}":
            return f"{better:.{places}%} against {worse:.{places}%}"
    return f"{better:.0%}, about the same as"
