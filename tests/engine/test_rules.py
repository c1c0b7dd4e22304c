import pytest

from games.engine import PRESETS, InvalidRules, make_rules
from games.engine.records.first_release import FIRST_FIELDS, as_first_released

COMBINATIONS = (
    *("three_ones", "straight", "three_pairs", "four_and_pair", "two_triplets", "nothing"),
    *("full_house", "low_straight", "high_straight"),
    *("four_of_a_kind", "five_of_a_kind", "six_of_a_kind"),
)
LATER_DEFAULTS = {
    "dice_count": 6,
    "full_house": 0,
    "low_straight": 500,
    "high_straight": 750,
    "four_of_a_kind": 1000,
    "five_of_a_kind": 2000,
    "six_of_a_kind": 3000,
    "must_roll_hot_dice": False,
    "piggyback": False,
    "rounds": 10,
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_later_fields_follow_the_first_thirteen_and_leave_a_preset_as_it_was(preset):
    first = as_first_released(PRESETS[preset])
    assert list(first) == list(FIRST_FIELDS)
    assert list(PRESETS[preset].to_json().items()) == [*first.items(), *LATER_DEFAULTS.items()]


def test_the_top_of_every_range_is_allowed():
    most = {"target": 50000, "opening": 2000, "rounds": 30} | dict.fromkeys(COMBINATIONS, 10000)
    assert most.items() <= make_rules("classic", most).to_json().items()


@pytest.mark.parametrize(
    ("overrides", "playable"),
    [
        ({"target": 20000, "opening": 1000, "straight": 5000}, True),
        ({"rounds": 3, "low_straight": 1000, "four_of_a_kind": 0}, True),
        ({"short_straights": True, "multiples": "flat"}, True),
        ({"short_straights": True, "low_straight": 1000}, False),
        ({"multiples": "flat", "six_of_a_kind": 8000}, False),
        ({"target": 20050}, False),
        ({"opening": 1050}, False),
        ({"nothing": 5050}, False),
        ({"multiples": "plus_1000"}, False),
        ({"dice_count": 5}, False),
        ({"full_house": 50}, False),
        ({"must_roll_hot_dice": True}, False),
        ({"piggyback": True}, False),
        *(({"ending": ending}, False) for ending in ("equal_turns", "exact", "rounds")),
    ],
)
def test_which_rules_the_first_release_could_have_played(overrides, playable):
    assert bool(as_first_released(make_rules("classic", overrides))) == playable


def test_overrides_change_only_their_fields():
    rules = make_rules("zilch", {"target": 5000}).to_json()
    assert rules == PRESETS["zilch"].to_json() | {"target": 5000}


@pytest.mark.parametrize(
    ("field", "value", "problem"),
    [
        ("target", 950, "from 1,000 to 50,000"),
        ("target", 50050, "from 1,000 to 50,000"),
        ("opening", 2050, "from 0 to 2,000"),
        ("min_bank", 1050, "from 0 to 1,000"),
        ("farkel_penalty", 1050, "from 0 to 1,000"),
        *((field, 10050, "from 0 to 10,000") for field in COMBINATIONS),
        *((field, 125, "multiple of 50") for field in COMBINATIONS),
        ("full_house", -50, "from 0 to 10,000"),
        ("dice_count", 4, "from 5 to 6"),
        ("dice_count", 7, "from 5 to 6"),
        ("dice_count", 5.0, "whole number"),
        ("rounds", 0, "from 1 to 30"),
        ("rounds", 31, "from 1 to 30"),
        ("rounds", True, "whole number"),
        ("piggyback", "yes", "true or false"),
        ("must_roll_hot_dice", None, "true or false"),
        ("min_bank", 325, "multiple of 50"),
        ("nothing", False, "whole number"),
        ("target", "5000", "whole number"),
        ("multiples", ["double"], "one of double, add, flat, none, plus_1000"),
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
