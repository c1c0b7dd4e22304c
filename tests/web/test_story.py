import pytest
from django.template.loader import render_to_string

from games.engine import CLASSIC, Rules
from games.web.review.story import story_of
from tests.support.direct import Direct, guests

NAMES = ["Ada", "Ben"]


def events_of(*turns):
    """The two take turns. Each is the points banked or, if not above 0, lost to a farkel."""
    events = [{"type": "started", "seat": 0}]
    for number, points in enumerate(turns):
        outcome = {"type": "banked" if points > 0 else "farkel", "points": abs(points)}
        events.append(outcome | {"seat": number % 2})
    return events


def test_it_follows_the_race_round_by_round_and_picks_out_two_turns():
    story = story_of(CLASSIC, NAMES, events_of(500, -300, -800, 1000, 1500, 0))
    assert story.race == [
        "0.0,100.0 33.3,75.0 66.7,75.0 100.0,0.0",
        "0.0,100.0 33.3,100.0 66.7,50.0 100.0,50.0",
    ]
    assert (story.leaders, story.lead_changes) == (["Ada", "Ben", "Ada"], 2)
    assert (story.best_turn.player, story.best_turn.banked) == ("Ada", 1500)
    assert (story.worst_farkel.player, story.worst_farkel.lost) == ("Ada", 800)


def test_a_tie_leaves_the_lead_where_it_was_and_a_farkel_of_nothing_is_not_the_worst():
    story = story_of(CLASSIC, NAMES, events_of(0, 500, 500, 0, 0, 100))
    assert (story.leaders, story.worst_farkel, story.luckiest) == (["Ben"], None, None)


def test_a_game_of_one_round_is_followed_turn_by_turn():
    story = story_of(CLASSIC, NAMES, events_of(500, 1000))
    assert story.race == ["0.0,100.0 50.0,50.0 100.0,50.0", "0.0,100.0 50.0,100.0 100.0,0.0"]
    assert story.leaders == ["Ada", "Ben"]


def test_two_changes_of_lead_are_told_as_twice():
    story = story_of(CLASSIC, NAMES, events_of(500, 0, 0, 1000, 1500, 0))
    assert "changed hands twice." in render_to_string("table/story.html", {"story": story})


@pytest.mark.parametrize(("first", "is_said"), [(0, True), (500, False)])
def test_nobody_took_the_lead_only_from_someone_who_was_never_behind(first, is_said):
    story = story_of(CLASSIC, NAMES, events_of(first, 3000, 500, 500))
    assert ("Nobody took" in render_to_string("table/story.html", {"story": story})) == is_said


@pytest.mark.parametrize("turns", [(), (0, 0, 0, 0)])
def test_a_game_in_which_nothing_was_banked_has_none(turns):
    assert story_of(CLASSIC, NAMES, events_of(*turns)) is None


def test_the_luckiest_farkelled_least_for_the_risks_taken():
    events = events_of(500, 500, 500, 0)
    # One die farkels two times in three.
    events[2:2] = [{"type": "rolled", "seat": 1, "dice": [1]}] * 6
    assert story_of(CLASSIC, NAMES, events).luckiest == (1, "Ben", 1, pytest.approx(4))


def test_the_page_gets_it_with_names_as_text(clock, client):
    table = Direct.seated(*guests("<i>Ada", "<i>Ben"), rules=Rules(target=2500)).start().play_out()
    story = client.get(f"/t/{table.code}/story").text
    assert (story.count("<polyline"), "&lt;i&gt;" in story, "<i>" in story) == (2, True, False)
