"""What setup/rule_set.html shows of a RulesForm: which questions, with which answers."""

from typing import Any, NamedTuple

from django.forms import BoundField

from games.engine import PRESETS
from games.engine.rules import NEEDS, changes_from, in_effect
from games.web.rules.house_rules import RulesForm, as_typed, typed_value
from games.web.rules.questions import GROUPS, LENGTH, Group, Question
from games.wording.rules import PRESET_BLURBS, PRESET_NAMES


class Asked(NamedTuple):
    question: Question
    field: BoundField
    # The preset's, if the field is at fault.
    answer: str
    hidden: bool


class AskedGroup(NamedTuple):
    group: Group
    questions: list[Asked]

    @property
    def has_problem(self) -> bool:
        return any(asked.field.errors for asked in self.questions)


class Preset(NamedTuple):
    key: str
    name: str
    blurb: str


class Layout(NamedTuple):
    presets: list[Preset]
    length: list[Asked]
    groups: list[AskedGroup]
    unfolded: bool
    # See static/js/rules/fields.js.
    for_scripts: dict[str, Any]


def _for_scripts() -> dict[str, Any]:
    """Made each time, since a preset's numbers are written as the reader would type them."""
    return {
        "presets": {name: as_typed(rules) for name, rules in PRESETS.items()},
        "needs": {
            field: {other: list(map(typed_value, values)) for other, values in needs.items()}
            for field, needs in NEEDS.items()
        },
        "lengths": [question.field for question in LENGTH],
    }


def layout_of(form: RulesForm) -> Layout:
    rules = form.rules()
    answers, with_a_say = as_typed(rules), {*in_effect(rules), *form.errors}

    def asked(question: Question) -> Asked:
        name = question.field
        return Asked(question, form[name], answers[name], hidden=name not in with_a_say)

    worth_a_look = {*form.errors, *changes_from(form.chosen_preset(), rules)}
    return Layout(
        presets=[Preset(key, str(PRESET_NAMES[key]), str(PRESET_BLURBS[key])) for key in PRESETS],
        length=[asked(question) for question in LENGTH],
        groups=[AskedGroup(group, [asked(each) for each in group.questions]) for group in GROUPS],
        unfolded=bool(worth_a_look - {"preset", *(question.field for question in LENGTH)}),
        for_scripts=_for_scripts(),
    )
