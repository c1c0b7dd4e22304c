"""A rule set as people type it: in the house rules form, and in a link that shares it."""

import re
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from farkelsite.text import shortened
from games.engine import CLASSIC, PRESETS, InvalidRules, Rules, make_rules
from games.engine.rules import CHOICES, COUNT_RANGES, POINT_RANGES, changes_from, nearest_preset
from games.web.rules.typed_values import NumberField, SwitchField, WordField, folded

# What apps and mailers add to a link. No rule's name has fewer than four letters.
_TRACKING = re.compile(
    r".{0,3}|(utm|mc|mtm|pk|ref|share|hsa|)_\w+|\w*(clid|braid|tid)|igsh(id)?|mkt_tok|feature|source"
)


class RulesForm(forms.Form):
    """A preset and every field of a rule set. A field that is left out is the preset's.

    A label names its field in a refusal. What the page asks is in questions.py.
    """

    preset = WordField(pgettext_lazy("a ready-made rule set", "Preset"), tuple(PRESETS))
    target = NumberField(gettext_lazy("Points to win"))
    rounds = NumberField(gettext_lazy("Rounds to play"), such_as=10)
    ending = WordField(pgettext_lazy("how a game ends", "Ending"), CHOICES["ending"])
    dice_count = NumberField(gettext_lazy("Number of dice"), such_as=6)
    must_roll_hot_dice = SwitchField(
        gettext_lazy("Must roll hot dice"), gettext_lazy("Dice are hot when every one has scored.")
    )
    piggyback = SwitchField(
        gettext_lazy("Piggyback"),
        gettext_lazy("This is piggyback. You keep what you banked either way."),
    )
    three_ones = NumberField(gettext_lazy("Three 1s"))
    multiples = WordField(gettext_lazy("Four, five, six of a kind"), CHOICES["multiples"])
    four_of_a_kind = NumberField(gettext_lazy("Four of a kind"))
    five_of_a_kind = NumberField(gettext_lazy("Five of a kind"))
    six_of_a_kind = NumberField(gettext_lazy("Six of a kind"))
    straight = NumberField(gettext_lazy("Straight"))
    short_straights = SwitchField(gettext_lazy("Short straights"))
    low_straight = NumberField(gettext_lazy("Low straight"))
    high_straight = NumberField(gettext_lazy("High straight"))
    full_house = NumberField(gettext_lazy("Full house"))
    three_pairs = NumberField(gettext_lazy("Three pairs"))
    four_and_pair = NumberField(gettext_lazy("Four and a pair"))
    two_triplets = NumberField(gettext_lazy("Two triplets"))
    nothing = NumberField(
        gettext_lazy("Nothing at all"), gettext_lazy("A roll of all the dice in which none scores.")
    )
    # Translators: The least that a player's first bank may be.
    opening = NumberField(gettext_lazy("First bank"))
    # Translators: The least that any bank may be.
    min_bank = NumberField(gettext_lazy("Every bank"))
    farkel_penalty = NumberField(gettext_lazy("Farkel penalty"))

    def __init__(self, typed: Mapping[str, Any], beside: Collection[str] = ()) -> None:
        """`beside` names whatever else may come in the same link or form."""
        given = {"preset": "classic"} | {folded(name): value for name, value in typed.items()}
        super().__init__(as_typed(PRESETS.get(folded(given["preset"]), CLASSIC)) | given)
        self._unknown = [n for n in _rule_names(typed, beside) if n not in self.fields]

    @classmethod
    def showing(cls, rules: Rules) -> "RulesForm":
        return cls(as_filled_in(rules))

    @classmethod
    def from_link(
        cls, query: Mapping[str, Any], beside: Collection[str] = ()
    ) -> "RulesForm | None":
        """None if the link says nothing about rules."""
        return cls(query, beside) if _rule_names(query, beside) else None

    def clean(self) -> None:
        for name in self._unknown:
            problem = gettext("“%(name)s” is not a house rule.")
            self.add_error(None, problem % {"name": shortened(name, 40)})
        # One at a time, so that every field at fault is told at once.
        for name, value in self._overrides().items():
            try:
                make_rules(overrides={name: value})
            except InvalidRules:
                self.add_error(name, self._problem_with(name, value))

    def _problem_with(self, name: str, number: int) -> forms.ValidationError:
        """Only a number can pass its field and yet be refused by the engine."""
        field, (least, most) = self.fields[name], {**POINT_RANGES, **COUNT_RANGES}[name]
        assert isinstance(field, NumberField)
        return field.off_step() if least <= number <= most else field.out_of_range(least, most)

    def _overrides(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "preset"}

    def chosen_preset(self) -> str:
        """Classic, if there is none of the name given."""
        self.is_valid()
        return str(self.cleaned_data.get("preset", "classic"))

    def rules(self) -> Rules:
        """The rule set, in which a field at fault has the preset's value."""
        return make_rules(self.chosen_preset(), self._overrides())

    def problems(self) -> dict[str, str]:
        """By the name of the field at fault."""
        return {name: " ".join(map(str, errors)) for name, errors in self.errors.items()}


def as_typed(rules: Rules) -> dict[str, str]:
    return {name: typed_value(value) for name, value in rules.to_json().items()}


def typed_value(value: object) -> str:
    return intcomma(value) if type(value) is int else str(value).lower()


def as_filled_in(rules: Rules) -> dict[str, str]:
    """Every field of the form, its preset too."""
    return {"preset": nearest_preset(rules)} | as_typed(rules)


def rules_query(rules: Rules) -> str:
    """What follows the "?" in a link to /new or /rules that shares this rule set."""
    preset = nearest_preset(rules)
    changes = {name: str(value).lower() for name, value in changes_from(preset, rules).items()}
    return urlencode({"preset": preset} | changes)


def _rule_names(typed: Mapping[str, Any], beside: Collection[str]) -> list[str]:
    names = map(folded, typed)
    return [name for name in names if name not in beside and not _TRACKING.fullmatch(name)]
