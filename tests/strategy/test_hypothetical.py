import pytest

from games.engine import CLASSIC, PRESETS
from games.strategy.hypothetical import InvalidPosition, game_at
from tests.engine.positions import FARKEL, faces
from tests.strategy.games import ADVISOR


def test_advice_knows_who_has_a_last_turn_to_come():
    by_seat = ADVISOR.win_chances(game_at(CLASSIC, [9000, 9500, 10000, 9900, 10400])).by_seat
    assert [chance > 0 for chance in by_seat] == [True, True, False, False, True]


@pytest.mark.parametrize(
    ("preset", "scores", "turn_points", "dice", "field"),
    [
        ("classic", [0], 0, "", "scores"),
        ("classic", [0] * 9, 0, "", "scores"),
        ("classic", [25, 0], 0, "", "scores"),
        ("classic", [-50, 0], 0, "", "scores"),
        ("classic", [0, 10**12], 0, "", "scores"),
        ("classic", [10000, 0], 0, "", "scores"),
        ("simple", [0, 10000], 0, "", "scores"),
        ("classic", [0, 0], -50, "1", "turn_points"),
        ("classic", [0, 0], 100, "", "dice"),
        ("classic", [0, 0], 0, "17", "dice"),
        ("classic", [0, 0], 0, "1111111", "dice"),
        ("classic", [0, 0], 0, FARKEL, "dice"),
    ],
)
def test_advice_names_the_field_at_fault(preset, scores, turn_points, dice, field):
    with pytest.raises(InvalidPosition) as refusal:
        game_at(PRESETS[preset], scores, turn_points, faces(dice))
    assert refusal.value.field == field
