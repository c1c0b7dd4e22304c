"""A bad habit in a sentence. Each is whole, so that it can be translated."""

from django.utils.translation import ngettext

from games.strategy.reviewing.bad_habits import Habit


def habit_in_words(habit: Habit, cost: str, name: str | None) -> str:
    """Said to the reader, if there is no `name`."""
    count = len(habit.choices)
    sentences = _said_to_the_reader(count) if name is None else _said_of_another(count)
    return sentences[habit.name] % {"name": name, "count": count, "cost": cost}


def _said_to_the_reader(count: int) -> dict[str, str]:
    return {
        "banked_too_soon": ngettext(
            "You banked too soon once, which cost %(cost)s.",
            "You banked too soon %(count)s times, which cost %(cost)s.",
            count,
        ),
        "banked_with_many_dice": ngettext(
            "You banked too soon once, with four or more dice left, which cost %(cost)s.",
            "You banked too soon %(count)s times, with four or more dice left, "
            "which cost %(cost)s.",
            count,
        ),
        "rolled_too_long": ngettext(
            "You rolled on once when it was time to bank, which cost %(cost)s.",
            "You rolled on %(count)s times when it was time to bank, which cost %(cost)s.",
            count,
        ),
        "rolled_with_few_dice": ngettext(
            "You risked one or two dice once when it was time to bank, which cost %(cost)s.",
            "You risked one or two dice %(count)s times when it was time to bank, "
            "which cost %(cost)s.",
            count,
        ),
        "kept_too_many": ngettext(
            "You kept too many dice once, which cost %(cost)s.",
            "You kept too many dice %(count)s times, which cost %(cost)s.",
            count,
        ),
        "kept_too_few": ngettext(
            "You kept too few dice once, which cost %(cost)s.",
            "You kept too few dice %(count)s times, which cost %(cost)s.",
            count,
        ),
        "kept_wrong_dice": ngettext(
            "You kept the wrong dice once, which cost %(cost)s.",
            "You kept the wrong dice %(count)s times, which cost %(cost)s.",
            count,
        ),
        "took_offer": ngettext(
            "You took a poor offer once, which cost %(cost)s.",
            "You took a poor offer %(count)s times, which cost %(cost)s.",
            count,
        ),
        "refused_offer": ngettext(
            "You turned down a good offer once, which cost %(cost)s.",
            "You turned down a good offer %(count)s times, which cost %(cost)s.",
            count,
        ),
    }


def _said_of_another(count: int) -> dict[str, str]:
    return {
        "banked_too_soon": ngettext(
            "%(name)s banked too soon once, which cost %(cost)s.",
            "%(name)s banked too soon %(count)s times, which cost %(cost)s.",
            count,
        ),
        "banked_with_many_dice": ngettext(
            "%(name)s banked too soon once, with four or more dice left, which cost %(cost)s.",
            "%(name)s banked too soon %(count)s times, with four or more dice left, "
            "which cost %(cost)s.",
            count,
        ),
        "rolled_too_long": ngettext(
            "%(name)s rolled on once when it was time to bank, which cost %(cost)s.",
            "%(name)s rolled on %(count)s times when it was time to bank, which cost %(cost)s.",
            count,
        ),
        "rolled_with_few_dice": ngettext(
            "%(name)s risked one or two dice once when it was time to bank, which cost %(cost)s.",
            "%(name)s risked one or two dice %(count)s times when it was time to bank, "
            "which cost %(cost)s.",
            count,
        ),
        "kept_too_many": ngettext(
            "%(name)s kept too many dice once, which cost %(cost)s.",
            "%(name)s kept too many dice %(count)s times, which cost %(cost)s.",
            count,
        ),
        "kept_too_few": ngettext(
            "%(name)s kept too few dice once, which cost %(cost)s.",
            "%(name)s kept too few dice %(count)s times, which cost %(cost)s.",
            count,
        ),
        "kept_wrong_dice": ngettext(
            "%(name)s kept the wrong dice once, which cost %(cost)s.",
            "%(name)s kept the wrong dice %(count)s times, which cost %(cost)s.",
            count,
        ),
        "took_offer": ngettext(
            "%(name)s took a poor offer once, which cost %(cost)s.",
            "%(name)s took a poor offer %(count)s times, which cost %(cost)s.",
            count,
        ),
        "refused_offer": ngettext(
            "%(name)s turned down a good offer once, which cost %(cost)s.",
            "%(name)s turned down a good offer %(count)s times, which cost %(cost)s.",
            count,
        ),
    }
