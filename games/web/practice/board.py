"""A question's position as the table would show it. The page's script only swaps these words in."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine import Bank, Game, Keep, Roll, Turn, farkel_chance
from games.models import Question, Seat
from games.practice.problems import Problem, code_of
from games.wording.keeps import keep_name
from games.wording.rules import rules_in_a_line

Json = dict[str, Any]


def board_of(question: Question, problem: Problem) -> Json:
    game, turn = problem.game, problem.turn
    seats = Seat.objects.filter(table=question.table_id) if question.table_id else []
    names = [seat.name for seat in seats]
    scoring = {face for keep in game.keeps() for face in keep.dice}
    return {
        "seats": [
            {
                "name": names[seat] if names else None,
                "score": game.standings[seat].score,
                "mine": seat == turn.seat,
            }
            for seat in game.seats_from(turn.seat)
        ],
        "rules": game.rules,
        "rules_line": rules_in_a_line(game.rules),
        "goal": _goal(game, turn),
        "farkels_running": game.rules.farkel_penalty and game.standings[turn.seat].farkels_running,
        "turn": turn,
        "dice": [{"face": face, "scores": face in scoring} for face in turn.dice],
        "offer_risk": turn.offer and 100 * _risk(game, turn, turn.offer.dice, turn.offer.points),
    }


def choices_in(problem: Problem) -> Json:
    """What the page shows for each legal keep, and for none."""
    game, turn = problem.game, problem.turn
    waiting = _("Pick dice first")
    unpicked = {
        "dice": [],
        "total": intcomma(turn.points),
        "caption": _("Tap the dice you want to keep"),
        "roll": {"label": pgettext("verb", "Roll"), "note": waiting},
        "bank": {"label": pgettext("verb", "Bank"), "note": waiting},
    }
    keeps = [_choice(game, turn, keep) for keep in game.keeps()]
    return {"roll": turn.dice, "keeps": keeps, "unpicked": unpicked}


def _choice(game: Game, turn: Turn, keep: Keep) -> Json:
    total, dice = turn.points + keep.points, turn.dice_after(keep.dice)
    roll = {
        "move": code_of(Roll(turn.seat, keep.dice)),
        "label": ngettext("Roll %(count)s die", "Roll %(count)s dice", dice) % {"count": dice},
        "note": _("%(percent)s%% farkel risk")
        % {"percent": round(100 * _risk(game, turn, dice, total))},
    }
    return {
        "dice": keep.dice,
        "total": intcomma(total),
        "caption": f"{keep_name(keep)} = {intcomma(keep.points)}",
        "roll": roll,
        "bank": _bank(game, turn, keep),
    }


def _bank(game: Game, turn: Turn, keep: Keep) -> Json:
    total = turn.points + keep.points
    if game.can_bank(keep):
        score = game.standings[turn.seat].score + total
        return {
            "move": code_of(Bank(turn.seat, keep.dice)),
            "label": _("Bank %(points)s") % {"points": intcomma(total)},
            "note": _("Makes %(score)s") % {"score": intcomma(score)},
        }
    short = {"points": intcomma(game.bank_floor(turn.seat).points - total)}
    hot = game.must_roll_on(keep)
    note = _("Hot dice: roll again") if hot else _("%(points)s more to bank") % short
    return {"label": pgettext("verb", "Bank"), "note": note}


def _risk(game: Game, turn: Turn, dice: int, at_stake: int) -> float:
    ceiling = game.ceiling(turn.seat)
    return farkel_chance(game.rules, dice, None if ceiling is None else ceiling - at_stake)


def _goal(game: Game, turn: Turn) -> str:
    rules, floor = game.rules, game.bank_floor(turn.seat)
    if game.to_beat and game.ranking()[0] != turn.seat:
        return _("Last round · %(points)s to beat") % {"points": intcomma(game.to_beat)}
    if rules.ending == "rounds":
        number = game.rounds_played + 1
        if len(game.standings) == 1:
            return _("Turn %(turn)s of %(turns)s") % {"turn": number, "turns": rules.rounds}
        return _("Round %(round)s of %(rounds)s") % {"round": number, "rounds": rules.rounds}
    if floor.reason == "opening" and floor.points:
        return _("%(points)s to get on the board") % {"points": intcomma(floor.points)}
    to_go = {"points": intcomma(rules.target - game.standings[turn.seat].score)}
    exact = rules.ending == "exact"
    return (_("Exactly %(points)s to go") if exact else _("%(points)s to go")) % to_go
