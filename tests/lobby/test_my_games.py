import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lobby import my_games
from games.tables.chat import REACTIONS
from tests.lobby.test_invitations import browser, challenge, codes_for, finish_a_game
from tests.support.accounts import accounts
from tests.support.direct import Direct, guests, now
from tests.support.site import ROOT

pytestmark = pytest.mark.usefixtures("clock")


def over_days(*players, first=0, turn_days=3):
    table = Direct.seated(*players, kind="days", turn_days=turn_days, max_seats=len(players))
    return table.start(first)


def cards_of(player):
    return my_games.cards_of([str(player.pk)], now())[str(player.pk)]


def test_my_turns_come_first_and_the_most_urgent_of_them(abc, clock):
    ada, ben, _ = abc
    slow, urgent = over_days(ada, ben, turn_days=7), over_days(ada, ben, turn_days=1)
    live = Direct.seated(ada, ben).start()
    theirs = []
    for _ in range(my_games.DAYS_GAMES_AT_HOME):
        clock.pass_by(60)
        theirs.insert(0, over_days(ada, ben, first=1).code)
    over_days(*abc).do(ada, "resign")
    in_order = [live.code, urgent.code, slow.code, *theirs]
    assert codes_for(ada, "tables") == in_order
    home = cards_of(ada)
    assert ([card["code"] for card in home["tables"]], home["more"]) == (in_order[:-2], 2)
    assert [card["mover"] for card in home["tables"]] == [0, 0, 0, 1]
    left = [card["minutes_left"] for card in home["tables"]]
    assert left == [None, 24 * 60 - 3, 7 * 24 * 60 - 3, None]
    assert all(code in browser(ada).get("/games").text for code in in_order)


def test_a_card_has_each_other_speakers_last_words_but_no_reaction(abc):
    ada, ben, cleo = abc
    table = over_days(*abc)
    for speaker, text in ((ben, "Hello"), (ada, "Hi"), (cleo, REACTIONS[0])):
        table.do(speaker, "chat", text=text)
    assert cards_of(ada)["tables"][0]["last_said"] == {str(ben.pk): ben.chat.get().pk}
    buttons = (ROOT / "templates/table/reactions.html").read_text()
    assert tuple(re.findall(r">(.)</button>", buttons)) == REACTIONS


def test_the_home_page_tells_of_a_claim_and_then_of_the_seat_that_it_took(abc):
    ada, ben, stranger = abc
    table = over_days(ada, ben)

    def told(words):
        return [words in browser(player).get("/").text for player in abc]

    table.do(stranger, "ask_to_join")
    assert told("asks for a seat") == [True, False, False]
    seat = table.state.seats[0].pk
    claim = table.do(stranger, "claim", seat_id=seat)
    assert told("asks for a seat") == [True, True, False]
    table.do(ben, "approve", request=claim)
    assert (told("asks for a seat"), told("seat has moved")) == ([False] * 3, [True, False, False])
    table.do(ada, "undo_claim", seat_id=seat)
    assert told("seat has moved") == [False] * 3


def test_a_paused_game_is_nobodys_turn(abc):
    over_days(*abc).do(abc[0], "pause")
    assert not cards_of(abc[0])["tables"][0]["my_turn"]


def test_an_account_sees_a_game_that_ended_while_it_was_away():
    ada, ben = accounts("Ada", "Ben")
    (table := over_days(ada, ben)).do(ben, "resign")
    assert f"/t/{table.code}/review" in browser(ada).get("/").text


def test_a_guests_home_page_has_their_finished_games_and_their_record(abc):
    ada, ben, _ = abc
    games = [finish_a_game(ada, ben), finish_a_game(ada, ben), finish_a_game(ben, ada)]
    page = browser(ada).get("/").text
    assert "Won 2, lost 1" in page
    assert all(f"/t/{game.code}/review" in page for game in games)


@pytest.mark.parametrize("path", ["/", "/games", "/people", "/api/me"])
def test_more_games_people_and_invitations_take_no_more_queries(abc, path):
    client, counts = browser(ada := abc[0]), []
    for newcomers in (["Dev"], ["Eve", "Fay", "Gus"]):
        for other in guests(*newcomers):
            finish_a_game(ada, other)
            over_days(ada, other).do(other, "chat", text="Hello")
            challenge(ada, other, "days")
            challenge(other, ada)
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[1] <= counts[0] <= 24
