import pytest

from games.engine import PRESETS, InvalidRules, make_rules


def test_overrides_change_only_their_fields():
    rules = make_rules("zilch", {"target": 5000}).to_json()
    assert rules == PRESETS["zilch"].to_json() | {"target": 5000}


@pytest.mark.parametrize(
    ("field", "value", "problem"),
    [
        ("target", 950, "from 1,000 to 20,000"),
        ("target", 20050, "from 1,000 to 20,000"),
        ("opening", 1050, "from 0 to 1,000"),
        ("straight", 5050, "from 0 to 5,000"),
        ("min_bank", 325, "multiple of 50"),
        ("nothing", False, "whole number"),
        ("target", "5000", "whole number"),
        ("multiples", ["double"], "one of double, add, flat, none"),
        ("ending", "never", "one of beat_leader"),
        ("short_straights", 1, "true or false"),
        ("jokers", 2, "not a house rule"),
    ],
)
def test_a_bad_field_is_named(field, value, problem):
    with pytest.raises(InvalidRules, match=problem) as caught:
        make_rules("classic", {field: value})
    assert caught.value.field == field


def test_an_unknown_preset_is_refused():
    with pytest.raises(InvalidRules, match="preset must be one of classic"):
        make_rules("poker")
