import pytest

from games.lobby import listing, my_games
from games.lobby.presence import Presence
from tests.support.direct import Direct, now

pytestmark = pytest.mark.usefixtures("clock")


class Lobby(Presence):
    def attend(self, table, *players):
        for player in players:
            self.enter(table.code, str(player.pk))
        return table

    def codes(self, part, page=1):
        return [card["code"] for card in listing.lobby_pages(self, [page])[0][part]]


@pytest.fixture
def lobby():
    return Lobby()


def against_a_bot(player):
    table = Direct.seated(player, public=True)
    table.do(player, "add_bot", level="easy")
    return table.start()


def test_only_public_tables_with_a_seat_or_a_game_are_listed(lobby, abc):
    open_one = Direct.seated(*abc, public=True)
    playing = Direct.seated(*abc, public=True).start()
    full, over = Direct.seated(*abc, public=True, max_seats=3), against_a_bot(abc[0])
    over.do(abc[0], "resign")
    for table in (open_one, playing, full, over, Direct.seated(*abc), Direct.seated(*abc).start()):
        lobby.attend(table, *abc)
    assert (lobby.codes("open"), lobby.codes("playing")) == ([open_one.code], [playing.code])


def test_a_room_is_offered_only_while_its_host_is_there_or_on_the_way(clock, lobby, abc):
    ada, ben, _ = abc
    room = lobby.attend(Direct.seated(ada, ben, public=True), ben)
    assert lobby.codes("open") == [room.code]
    clock.run_for(10)
    assert lobby.codes("open") == []
    lobby.attend(room, ada)
    assert lobby.codes("open") == [room.code]


@pytest.mark.parametrize("seats", [2, 3])
def test_a_rematch_is_offered_only_for_seats_that_are_not_held(lobby, abc, seats):
    table = Direct.seated(*abc[:2], public=True, max_seats=seats).start()
    for command in ("resign", "rematch"):
        table.do(abc[0], command)
    assert lobby.codes("open") == ([table.snapshot["rematch"]] if seats == 3 else [])


def test_a_game_is_not_live_for_watchers_the_resigned_or_the_away(lobby, abc):
    ada, ben, cleo = abc
    table = Direct.seated(*abc, public=True).start()

    def shown():
        watch_now = [player for player in abc if listing.game_of(lobby, player)]
        return lobby.codes("playing"), listing.featured(lobby, None), watch_now

    lobby.enter(table.code, "a watcher")
    lobby.attend(table, ben, cleo).do(cleo, "resign")
    table.edit(lambda state: setattr(state.seats[1], "away_since", state.now))
    assert shown() == ([], None, [])
    lobby.attend(table, ada)
    assert shown() == ([table.code], table.code, [ada])


def test_people_come_before_bots_and_nobody_is_shown_their_own_game(clock, lobby, abc):
    ada, ben, cleo = abc
    people = lobby.attend(Direct.seated(ada, ben, public=True).start(), ada, ben)
    clock.run_for(1)
    newer = lobby.attend(against_a_bot(ada), ada)
    assert lobby.codes("playing") == [people.code, newer.code]
    featured = [listing.featured(lobby, viewer) for viewer in (None, cleo, ben, ada)]
    assert featured == [people.code, people.code, newer.code, None]


def test_an_old_game_between_people_is_found_behind_any_number_of_newer_ones(
    clock, lobby, abc, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(listing, "PAGE_SIZE", 1)
    monkeypatch.setattr(listing, "_READ_FOR_EACH_SHOWN", 1)

    def start(*players):
        clock.pass_by(1)
        table = Direct.seated(*players, public=True).start() if players else against_a_bot(abc[0])
        return lobby.attend(table, *abc).code

    oldest, *_ = start(*abc), start(), start(), start()
    assert lobby.codes("playing") == [oldest]
    *_, newest = start(*abc), start(*abc)
    with django_assert_num_queries(5):
        [page] = listing.lobby_pages(lobby, [1])
    assert ([card["code"] for card in page["playing"]], page["more"]) == ([newest], True)


def test_pages_take_the_same_few_queries_however_many_tables_there_are(
    lobby, abc, django_assert_num_queries
):
    made = [Direct.seated(abc[0], public=True).code for _ in range(listing.PAGE_SIZE + 2)]
    lobby.attend(Direct.seated(*abc, public=True).start(), *abc)
    with django_assert_num_queries(5):
        [first] = listing.lobby_pages(lobby, [1])
    time = now()
    with django_assert_num_queries(5):
        my_games.cards_of([str(player.pk) for player in abc], time)
    [second] = listing.lobby_pages(lobby, [2])
    assert (first["more"], second["more"]) == (True, False)
    assert sorted(lobby.codes("open") + lobby.codes("open", 2)) == sorted(made)


def test_my_games_put_those_that_wait_on_me_first(abc):
    ada = str(abc[0].pk)
    mine = Direct.seated(*abc).start(first=0)
    theirs = Direct.seated(*abc).start(first=1)
    Direct.seated(*abc).start().do(abc[0], "resign")
    cards = my_games.cards_of([ada], now())[ada]["tables"]
    assert [(c["code"], c["my_turn"]) for c in cards] == [(mine.code, True), (theirs.code, False)]
