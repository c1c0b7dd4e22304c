"""Rule sets in words."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.functional import lazy
from django.utils.translation import (
    get_language,
    gettext,
    gettext_lazy,
    gettext_noop,
    ngettext,
    pgettext,
    pgettext_lazy,
)

from games.engine.rules import Rules, changes_from, in_effect, nearest_preset

PRESET_NAMES = {
    "classic": pgettext_lazy("preset", "Classic"),
    "simple": pgettext_lazy("preset", "Simple"),
    "boxed": pgettext_lazy("preset", "Boxed"),
    "zilch": pgettext_lazy("preset", "Zilch"),
    "tavern": pgettext_lazy("preset", "Tavern"),
}
PRESET_BLURBS = {
    "classic": gettext_lazy(
        "The usual game: 500 to get on the board, and a last round to beat the leader."
    ),
    "simple": gettext_lazy("Only 1s, 5s and three of a kind score, and there is no last round."),
    "boxed": gettext_lazy(
        "Scored like the boxed game: more six-dice combinations, but three 1s are just 300."
    ),
    "zilch": gettext_lazy(
        "Bank 300 or more, every six dice score, and three farkels running cost 500."
    ),
    "tavern": gettext_lazy(
        "A race to the target, as in video-game taverns, with five-dice straights."
    ),
}

# For a rule in points: what to say of it, and what to say when it is switched off.
_IN_POINTS = {
    "opening": (gettext_noop("%(points)s to get on the board"), gettext_noop("no opening score")),
    "min_bank": (gettext_noop("every bank %(points)s or more"), gettext_noop("no minimum bank")),
    "three_ones": (gettext_noop("three 1s %(points)s"), gettext_noop("no three 1s")),
    "straight": (gettext_noop("straight %(points)s"), gettext_noop("no straight")),
    "three_pairs": (gettext_noop("three pairs %(points)s"), gettext_noop("no three pairs")),
    "four_and_pair": (
        gettext_noop("four and a pair %(points)s"),
        gettext_noop("no four and a pair"),
    ),
    "two_triplets": (gettext_noop("two triplets %(points)s"), gettext_noop("no two triplets")),
    "nothing": (
        gettext_noop("nothing at all %(points)s"),
        gettext_noop("no score for nothing at all"),
    ),
    "farkel_penalty": (
        gettext_noop("three farkels running cost %(points)s"),
        gettext_noop("no farkel penalty"),
    ),
    "full_house": (gettext_noop("full house %(points)s"), gettext_noop("no full house")),
    "low_straight": (gettext_noop("low straight %(points)s"), gettext_noop("no low straight")),
    "high_straight": (gettext_noop("high straight %(points)s"), gettext_noop("no high straight")),
    "four_of_a_kind": (
        gettext_noop("four of a kind %(points)s"),
        gettext_noop("no four of a kind"),
    ),
    "five_of_a_kind": (
        gettext_noop("five of a kind %(points)s"),
        gettext_noop("no five of a kind"),
    ),
    "six_of_a_kind": (gettext_noop("six of a kind %(points)s"), gettext_noop("no six of a kind")),
}
_CHOICES: Mapping[str, Mapping[Any, str]] = {
    "multiples": {
        "double": gettext_noop("each extra of a kind doubles"),
        "add": gettext_noop("each extra of a kind adds the triple"),
        "plus_1000": gettext_noop("each extra of a kind adds 1,000"),
        "none": gettext_noop("no four, five or six of a kind"),
    },
    "short_straights": {
        True: gettext_noop("short straights"),
        False: gettext_noop("no short straights"),
    },
    "ending": {
        "beat_leader": gettext_noop("beat the leader in the last round"),
        "last_turn": gettext_noop("any bank in the last round"),
        "sudden": gettext_noop("no last round"),
        "equal_turns": gettext_noop("equal turns for all"),
        "exact": gettext_noop("land on the target exactly"),
    },
    "dice_count": {5: gettext_noop("five dice"), 6: gettext_noop("six dice")},
    "must_roll_hot_dice": {
        True: gettext_noop("hot dice must be rolled"),
        False: gettext_noop("hot dice may be banked"),
    },
    "piggyback": {True: gettext_noop("piggyback"), False: gettext_noop("no piggyback")},
}
_OF_A_KIND = ("four_of_a_kind", "five_of_a_kind", "six_of_a_kind")


def rules_in_a_line(rules: Rules, *, in_tournament: bool = False) -> str:
    """The nearest preset, the length, and what else differs: "Zilch, to 2,500, but no straight"."""
    return _line(rules, get_language(), in_tournament)


# For a message that is read from the database once, and then encoded in each reader's language.
rules_in_a_lazy_line = lazy(rules_in_a_line, str)


@lru_cache(maxsize=1024)
def _line(rules: Rules, language: str, in_tournament: bool) -> str:
    preset = nearest_preset(rules)
    changes = changes_from(preset, rules)
    said = {"target", "rounds"}
    if rules.ending == "rounds":
        said.add("ending")
    if changes.get("multiples") == "flat":
        said.update(_OF_A_KIND)
    # The number of dice comes first, since it changes the game most.
    fields = sorted(changes, key=lambda field: field != "dice_count")
    clauses = [_clause(rules, field) for field in fields if field not in said]
    line = _with_length(str(PRESET_NAMES[preset]), rules, in_tournament)
    if not clauses:
        return line
    # Translators: Such as "Zilch, to 2,500, but no straight; piggyback".
    return gettext("%(rules)s, but %(changes)s") % {"rules": line, "changes": _listed(clauses)}


def _listed(clauses: Iterable[str]) -> str:
    return pgettext("between changes to the rules", "; ").join(clauses)


def _with_length(preset: str, rules: Rules, in_tournament: bool = False) -> str:
    # There, a round is a whole game.
    if rules.ending == "rounds" and in_tournament:
        line = ngettext("%(preset)s, %(count)s turn", "%(preset)s, %(count)s turns", rules.rounds)
    elif rules.ending == "rounds":
        line = ngettext("%(preset)s, %(count)s round", "%(preset)s, %(count)s rounds", rules.rounds)
    else:
        line = gettext("%(preset)s, to %(points)s")
    return line % {"preset": preset, "count": rules.rounds, "points": intcomma(rules.target)}


def _clause(rules: Rules, field: str) -> str:
    value = getattr(rules, field)
    if (field, value) == ("multiples", "flat"):
        return _listed(_clause(rules, name) for name in in_effect(rules) if name in _OF_A_KIND)
    if field in _CHOICES:
        return gettext(_CHOICES[field][value])
    on, off = _IN_POINTS[field]
    return gettext(on) % {"points": intcomma(value)} if value else gettext(off)
