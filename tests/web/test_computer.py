"""Playing the computer with no name, being asked for one later, and the guided turn."""

import pytest

from farkelsite.accounts.models import Player
from games.engine import CLASSIC, score
from games.models import Career, Job, Result, Table
from games.tables.commands.base import new_command_id
from games.tables.commands.game_night import Drop
from games.tables.draft import Sender
from games.tables.edits import handover
from tests.support.accounts import accounts
from tests.support.computer import against
from tests.support.direct import Direct, guests, run_jobs, tables

pytestmark = pytest.mark.usefixtures("clock")


def play(client, **choice):
    return Direct(client.post("/", {"way": "computer", **choice}).url.removeprefix("/t/"))


def opponent_and_length(table):
    return table.state.seats[1].bot, table.state.rules.target


@pytest.fixture
def own_game(client, clock):
    """A nameless guest's, under way."""
    table = play(client)
    clock.run_for(2)
    return table


def test_a_newcomer_is_not_asked_for_a_name_and_their_choice_is_remembered(client):
    assert opponent_and_length(play(client)) == ("easy", 5000)
    assert Player.objects.get().nameless
    assert opponent_and_length(play(client, level="expert", target=2500)) == ("expert", 2500)
    assert opponent_and_length(play(client, level="steady")) == ("steady", 2500)
    page = client.get("/").text
    assert 'value="steady" checked' in page
    assert 'value="2500" checked' in page


def test_playing_again_leads_back_to_an_unfinished_game_of_the_same_choice(client, own_game):
    for other in ({"level": "expert"}, {"level": "easy", "target": 2500}):
        assert play(client, **other).code != own_game.code
    page = client.post("/", {"way": "computer", "target": 5000}, follow=True)
    assert page.redirect_chain == [(f"/t/{own_game.code}", 302)]
    assert ("still in this game" in page.text, Table.objects.count()) == (True, 3)
    own_game.do(Player.objects.get(), "resign")
    assert play(client).code != own_game.code


def test_a_name_that_has_been_typed_is_used(client):
    assert play(client, name="Ada").names == ["Ada", "Easy Bot"]


@pytest.mark.parametrize("wrong", [{"target": 5001}, {"level": "god"}, {"name": "A" * 99}])
def test_a_wrong_choice_opens_no_table_and_loses_nothing_else(client, wrong):
    reply = client.post("/", {"way": "computer", "level": "expert", "target": 2500} | wrong)
    assert (reply.status_code, Table.objects.count()) == (200, 0)
    assert ('value="expert" checked' in reply.text) == ("level" not in wrong)


def test_the_home_page_has_the_record_and_suggests_moving_up(client, abc):
    client.force_login(abc[0])
    against("easy", abc[0], won=False)
    against("easy", abc[0], won=True)
    page = client.get("/").text
    assert ("won 1 of 2" in page, "Move up" in page) == (True, False)
    against("easy", abc[0], won=True)
    assert "Move up to Steady" in client.get("/").text


def test_the_record_after_a_game_has_that_game_once_whenever_its_result_is_written(client, abc):
    ada = abc[0]
    client.force_login(ada)
    against("easy", ada, won=True)
    table = Direct.seated(ada)
    table.do(ada, "add_bot", level="easy")
    assert client.get(f"/t/{table.start().code}/ladder").json()["records"] is None
    win = Drop(type="drop", id=new_command_id(), seat_id=table.state.seats[1].pk)
    tables().change_and_wait(table.code, win, Sender(ada))
    assert (Result.objects.count(), Job.objects.exists()) == (1, True)
    before = client.get(f"/t/{table.code}/ladder").json()
    run_jobs()
    assert Result.objects.count() == 2
    assert before == client.get(f"/t/{table.code}/ladder").json()
    assert (before["records"]["easy"], before["step_up"]) == ([2, 0], "steady")
    lost = against("easy", ada, won=False)
    assert client.get(f"/t/{lost.code}/ladder").json()["step_up"] is None
    client.force_login(abc[1])
    assert client.get(f"/t/{table.code}/ladder").json()["records"] is None


def ways_among_people():
    [ben], [dev] = guests("Ben"), accounts("Dev")
    Player.objects.filter(pk=dev.pk).update(challengers="anyone")
    waiting, playing = Direct.seated(ben), Direct.seated(ben, dev).start()
    return {
        "quick match": ("/", {"way": "now"}),
        "own page": ("/you", {"csrfmiddlewaretoken": ""}),
        "new table": ("/new", {"max_seats": 2}),
        "sitting": (f"/t/{waiting.code}", {"csrfmiddlewaretoken": ""}),
        "asking to join": (f"/t/{playing.code}", {"late": ""}),
        "chat": (f"/t/{playing.code}", {"only_name": ""}),
        "challenge": (f"/people/{dev.pk}/challenge", {"when": "days", "name": ""}),
    }


@pytest.mark.parametrize(
    "way",
    ["quick match", "own page", "new table", "sitting", "asking to join", "chat", "challenge"],
)
def test_a_name_is_asked_for_among_people_and_then_shows_in_earlier_games(client, own_game, way):
    path, fields = ways_among_people()[way]
    tables_before = Table.objects.count()
    assert "Type your name first." in client.post(path, fields).text
    assert (Table.objects.count(), own_game.names[0]) == (tables_before, "Guest")
    assert client.post(path, fields | {"name": "Ada"}).status_code == 302
    assert own_game.names[0] == "Ada"


def test_a_score_pad_takes_the_first_name_typed(client, own_game):
    assert 'value="Guest"' not in client.get("/pad").text
    client.post("/pad", {"player_1": "Ada", "player_2": "Ben"})
    assert own_game.names[0] == "Ada"


def test_claiming_a_seat_takes_its_name(client, own_game):
    table = Direct.seated(*guests("Ada", "Ben")).start()
    client.post(f"/t/{table.code}/claim", {"seat_id": table.state.seats[0].pk})
    assert [request.name for request in table.state.requests] == ["Ada"]


def test_a_nameless_guest_is_still_so_on_their_other_device(client, own_game):
    token = handover.link_token(own_game.state, Player.objects.get())
    client.cookies.clear()
    client.post(f"/t/{own_game.code}/continue/{token}")
    assert own_game.state.seats[0].handovers == 1
    assert list(Player.objects.values_list("nameless", flat=True)) == [True, True]


def test_every_way_through_the_guided_turn_is_as_its_words_say_and_stores_nothing(client):
    first = client.get("/learn").context["first_roll"]
    assert [keep["dice"] for keep in first["keeps"]] == [[1, 5], [1], [5]]
    for singles in first["keeps"]:
        [triple] = singles["next"]["keeps"]
        assert (singles["can_bank"], triple["can_bank"], triple["dice"]) == (False, True, [6] * 3)
        assert triple["points"] == score(CLASSIC, (6, 6, 6)).points
        assert triple["next"]["keeps"] == []
    assert not any(model.objects.exists() for model in (Player, Table, Career))


@pytest.mark.parametrize("path", ["/", "/rules"])
def test_the_guided_turn_is_offered(client, path):
    assert 'href="/learn"' in client.get(path).text
