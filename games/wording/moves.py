"""Moves and their reasons, in words."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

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
from games.wording.keeps import keep_in_a_sentence
from games.wording.numbers import percent

_COUNTS = (
    # Translators: Only the number, for "Keep the 1 and roll five" and "Five dice farkel…".
    pgettext_lazy("number of dice", "one"),
    pgettext_lazy("number of dice", "two"),
    pgettext_lazy("number of dice", "three"),
    pgettext_lazy("number of dice", "four"),
    pgettext_lazy("number of dice", "five"),
    pgettext_lazy("number of dice", "six"),
)


def hint_reason(game: Game, hint: Hint) -> str:
    """Such as "Keep only the 1 and roll five: wins 52% against 50% for keeping one 1 + one 5"."""
    rules, turn, rival = game.rules, game.turn, hint.rival
    assert turn is not None
    move = describe(rules, turn, hint.move)
    if hint.score is None and _wins_at_once(game, turn, hint.move):
        return _("%(move)s: it wins the game") % {"move": move}
    instead = _instead_in_full(rules, turn, hint.move, rival.move) if rival else ""
    if hint.score is not None:
        score = _scores(hint.score, rival.worth, instead) if rival else _points(hint.score)
        # Translators: The score is a number, or "5,200 against 5,100 for banking".
        sentence = _("%(move)s: expect to finish on %(score)s") % {"move": move, "score": score}
    elif rival:
        chances = _chances(hint.win_chance, rival.worth, instead)
        # Translators: The chances are "52% against 50% for banking".
        sentence = _("%(move)s: wins %(chances)s") % {"move": move, "chances": chances}
    else:
        chance = percent(100 * hint.win_chance)
        sentence = _("%(move)s: %(chance)s to win") % {"move": move, "chance": chance}
    return sentence if hint.exact else _("%(hint)s (an estimate)") % {"hint": sentence}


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
    (better, worse), instead = worths, _instead(rules, turn, best, played)
    if in_points:
        lead = _("Expect to finish on %(score)s.") % {"score": _scores(better, worse, instead)}
    else:
        # Translators: "It" is the better move.
        lead = _("It wins %(chances)s.") % {"chances": _chances(better, worse, instead)}
    rolls = [stake_of(rules, turn, move) for move in (best, played) if isinstance(move, Roll)]
    risks = dict.fromkeys(_risk(rules, dice, ceiling and ceiling - total) for total, dice in rolls)
    return " ".join([lead, *risks])


def describe(rules: Rules, turn: Turn, move: Move) -> str:
    """Such as "Keep only the 1 and roll five"."""
    keep, (total, dice) = score(rules, move.keep), stake_of(rules, turn, move)
    if keep and isinstance(move, Bank):
        # Translators: What is kept is "only the 1", "three 4s + one 5", "straight" or "all six".
        sentence = _("Keep %(kept)s and bank %(points)s")
    elif keep:
        sentence = ngettext(
            "Keep %(kept)s and roll %(dice)s", "Keep %(kept)s and roll %(dice)s", dice
        )
    elif total:
        sentence = ngettext(
            "Take %(points)s and roll %(dice)s", "Take %(points)s and roll %(dice)s", dice
        )
    else:
        return _("Start afresh") if turn.offer else _("Roll the dice")
    kept = keep and _kept(rules, turn, keep)
    return capfirst(sentence % {"kept": kept, "points": intcomma(total), "dice": _COUNTS[dice - 1]})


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
        return _("all five") if rules.dice_count == 5 else _("all six")
    one = len(keep.dice) == 1
    name = _("the %(face)s") % {"face": keep.dice[0]} if one else keep_in_a_sentence(keep)
    leaves_some = any(len(other.dice) > len(keep.dice) for other in legal_keeps(rules, turn.dice))
    return _("only %(dice)s") % {"dice": name} if leaves_some else name


def _instead_in_full(rules: Rules, turn: Turn, best: Move, rival: Move) -> str:
    """Where nothing else shows which dice the other move keeps."""
    keep = score(rules, rival.keep)
    if not keep or rival.keep == best.keep or type(rival) is type(best):
        return _instead(rules, turn, best, rival)
    if isinstance(rival, Bank):
        return _("for keeping %(dice)s and banking") % {"dice": _kept(rules, turn, keep)}
    return _("for keeping %(dice)s and rolling on") % {"dice": _kept(rules, turn, keep)}


def _instead(rules: Rules, turn: Turn, best: Move, rival: Move) -> str:
    if turn.offer and isinstance(rival, Roll) and rival.piggyback:
        return _("for taking the %(points)s") % {"points": intcomma(turn.offer.points)}
    if turn.offer:
        return _("for starting afresh")
    keep = score(rules, rival.keep)
    if keep and type(rival) is type(best):
        return _("for keeping %(dice)s") % {"dice": _kept(rules, turn, keep)}
    return _("for banking") if isinstance(rival, Bank) else _("for rolling on")


def _risk(rules: Rules, dice: int, room: int | None) -> str:
    """`room` is what is still needed under `exact`."""
    risk, usual = (percent(100 * farkel_chance(rules, dice, most)) for most in (room, None))
    if risk == usual:
        sentence = ngettext(
            "%(dice)s die farkels %(risk)s of the time.",
            "%(dice)s dice farkel %(risk)s of the time.",
            dice,
        )
    else:
        sentence = ngettext(
            "%(dice)s die farkels %(risk)s of the time with exactly %(points)s to go.",
            "%(dice)s dice farkel %(risk)s of the time with exactly %(points)s to go.",
            dice,
        )
    return capfirst(sentence % {"dice": _COUNTS[dice - 1], "risk": risk, "points": intcomma(room)})


def _points(expected: float) -> str:
    return intcomma(round(expected))


def _scores(better: float, worse: float, instead: str) -> str:
    return _compared([(_points(better), _points(worse))], instead)


def _chances(better: float, worse: float, instead: str) -> str:
    """With only as many decimals as it takes to tell the two apart."""
    forms = [(percent(100 * better, places), percent(100 * worse, places)) for places in range(3)]
    return _compared(forms, instead)


def _compared(forms: list[tuple[str, str]], instead: str) -> str:
    """In the first of the `forms` in which the two differ."""
    better, worse = next((form for form in forms if form[0] != form[1]), forms[0])
    if better == worse:
        # Translators: Two scores or chances. "Instead" is the other move, such as "for banking".
        sentence = _("%(better)s, about the same as %(instead)s")
    else:
        sentence = _("%(better)s against %(worse)s %(instead)s")
    return sentence % {"better": better, "worse": worse, "instead": instead}
