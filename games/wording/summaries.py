"""What a stored review comes to for one seat: its luck, its play and its costliest habit.

Only the reader is "you". For anyone else, and for a bot, there is a `name`.
"""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Rules
from games.strategy.reviewing.bad_habits import costliest_habit
from games.strategy.reviewing.verdicts import POINTS, Play, Unit, Verdict
from games.wording.habits import habit_in_words
from games.wording.reviews import Json, choice_in, unit_of


def seat_in_words(rules: Rules, codes: Json, seat: int, name: str | None) -> Json:
    """`habit_at` is the event at which the habit cost most, if there is one."""
    own, unit, exact = codes["seats"][seat], unit_of(codes), codes["exact"]
    habit = costliest_habit((choice_in(rules, seat, made) for made in own["decisions"]), unit)
    if habit:
        sentence = habit_in_words(habit, _amount(round(habit.cost * unit.scale), unit, exact), name)
    else:
        sentence = _no_habit(len(own["decisions"]), own["errors"] < unit.worth_showing, name)
    summary = [sum_up(Verdict(*own["verdict"]), unit, exact, name)]
    if unit is POINTS:
        average = {"score": intcomma(round(own["start"]))}
        summary.append(_("With average dice, the best play scores %(score)s.") % average)
    return {
        "summary": " ".join(summary),
        "habit": sentence,
        "habit_at": habit.choices[0].n if habit else None,
    }


def sum_up(verdict: Verdict, unit: Unit, exact: bool, name: str | None) -> str:
    sentences = [_luck(verdict.luck, name)]
    if verdict.play:
        sentences.append(_play(verdict.play, name))
    values = {"name": name, "amount": _amount(abs(verdict.luck), unit, exact)}
    return " ".join(sentence % values for sentence in sentences)


def _amount(count: int, unit: Unit, exact: bool) -> str:
    """`count` is in points, or in hundredths of a win."""
    if unit is POINTS:
        sentence = ngettext("%(count)s point", "%(count)s points", count)
    else:
        sentence = _("%(count)s%% of a win") if exact else _("about %(count)s%% of a win")
    return sentence % {"count": intcomma(count)}


def _luck(luck: int, name: str | None) -> str:
    if not luck:
        return _("The dice took no side.")
    if name is None:
        return (
            _("The dice gave you %(amount)s.") if luck > 0 else _("The dice cost you %(amount)s.")
        )
    if luck > 0:
        return _("The dice gave %(name)s %(amount)s.")
    return _("The dice cost %(name)s %(amount)s.")


def _play(play: Play, name: str | None) -> str:
    to_the_reader, of_another = {
        "even": (_("You both played equally well."), _("Both played equally well.")),
        "better": (_("You played better."), _("%(name)s played better.")),
        "worse": (_("Your opponent played better."), _("The other side played better.")),
        "best": (_("You played best."), _("%(name)s played best.")),
        "above_average": (
            _("You played better than the table’s average."),
            _("%(name)s played better than the table’s average."),
        ),
        "average": (
            _("You played as well as the table’s average."),
            _("%(name)s played as well as the table’s average."),
        ),
        "below_average": (
            _("You played worse than the table’s average."),
            _("%(name)s played worse than the table’s average."),
        ),
    }[play]
    return to_the_reader if name is None else of_another


def _no_habit(decisions: int, flawless: bool, name: str | None) -> str:
    if not decisions:
        sentences = _("You made no decisions to judge."), _("%(name)s made no decisions to judge.")
    elif flawless:
        sentences = (
            ngettext(
                "You got your one decision right.",
                "You got all %(count)s decisions right. Well played!",
                decisions,
            ),
            ngettext(
                "%(name)s got their one decision right.",
                "%(name)s got all %(count)s decisions right.",
                decisions,
            ),
        )
    else:
        sentences = (
            _("No habit cost you much. Well played!"),
            _("No habit cost %(name)s much."),
        )
    return sentences[name is not None] % {"name": name, "count": decisions}
