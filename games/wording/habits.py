"""A bad habit in a sentence. Each is whole, so that it can be translated."""

from django.utils.translation import gettext

from games.strategy.reviewing.bad_habits import Habit
from games.wording.counts import how_often


def habit_in_words(habit: Habit, cost: str, name: str | None) -> str:
    """Said to the reader, if there is no `name`."""
    times = how_often(len(habit.choices))
    sentences = _said_to_the_reader() if name is None else _said_of_another()
    return sentences[habit.name] % {"name": name, "times": times, "cost": cost}


def _said_to_the_reader() -> dict[str, str]:
    return {
        "banked_too_soon": gettext("You banked too soon %(times)s, which cost %(cost)s."),
        "banked_with_many_dice": gettext(
            "You banked too soon %(times)s, with four or more dice left, which cost %(cost)s."
        ),
        "rolled_too_long": gettext(
            "You rolled on %(times)s when it was time to bank, which cost %(cost)s."
        ),
        "rolled_with_few_dice": gettext(
            "You risked one or two dice %(times)s when it was time to bank, which cost %(cost)s."
        ),
        "kept_too_many": gettext("You kept too many dice %(times)s, which cost %(cost)s."),
        "kept_too_few": gettext("You kept too few dice %(times)s, which cost %(cost)s."),
        "kept_wrong_dice": gettext("You kept the wrong dice %(times)s, which cost %(cost)s."),
        "took_offer": gettext("You took a poor offer %(times)s, which cost %(cost)s."),
        "refused_offer": gettext("You turned down a good offer %(times)s, which cost %(cost)s."),
    }


def _said_of_another() -> dict[str, str]:
    return {
        "banked_too_soon": gettext("%(name)s banked too soon %(times)s, which cost %(cost)s."),
        "banked_with_many_dice": gettext(
            "%(name)s banked too soon %(times)s, with four or more dice left, which cost %(cost)s."
        ),
        "rolled_too_long": gettext(
            "%(name)s rolled on %(times)s when it was time to bank, which cost %(cost)s."
        ),
        "rolled_with_few_dice": gettext(
            "%(name)s risked one or two dice %(times)s when it was time to bank, "
            "which cost %(cost)s."
        ),
        "kept_too_many": gettext("%(name)s kept too many dice %(times)s, which cost %(cost)s."),
        "kept_too_few": gettext("%(name)s kept too few dice %(times)s, which cost %(cost)s."),
        "kept_wrong_dice": gettext("%(name)s kept the wrong dice %(times)s, which cost %(cost)s."),
        "took_offer": gettext("%(name)s took a poor offer %(times)s, which cost %(cost)s."),
        "refused_offer": gettext(
            "%(name)s turned down a good offer %(times)s, which cost %(cost)s."
        ),
    }
