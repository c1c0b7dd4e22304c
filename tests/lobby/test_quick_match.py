import pytest
from asgiref.sync import async_to_sync

from games.engine import CLASSIC
from games.lobby import quick_match
from games.models import Rating, Table, Ticket
from games.players import account_changes
from games.tables.commands.from_the_site import Arrive
from tests.support.accounts import accounts
from tests.support.direct import Direct, guests, tables

pytestmark = pytest.mark.usefixtures("clock")


def queue(clock, size, *players):
    for player in players:
        quick_match.join(tables(), player, size)
        clock.run_for(0.01)
    code = Ticket.objects.get(player=players[-1]).table_id
    return code and Direct(code)


def withdraw(player):
    async_to_sync(quick_match.withdraw)(tables(), player)


def connect(table, player):
    table.send(Arrive(), player)


def test_a_match_is_classic_with_thirty_seconds_and_no_host(clock, abc):
    assert queue(clock, 3, *abc[:2]) is None
    table = queue(clock, 3, abc[2])
    assert table.names == ["Ada", "Ben", "Cleo"]
    assert (table.state.rules, table.snapshot["decision_seconds"]) == (CLASSIC, 30)
    assert (table.snapshot["host"], table.snapshot["public"]) == (None, True)


def test_nobody_is_matched_with_themselves_twice_or_across_sizes(clock, abc):
    ada, ben, cleo = abc
    assert queue(clock, 2, ada, ada) is None
    assert queue(clock, 3, ben) is None
    table = queue(clock, 2, ben)
    assert queue(clock, 2, cleo, ada).code == table.code
    assert Table.objects.count() == 1


@pytest.mark.parametrize("how", ["withdraws", "disconnects", "is on a process that crashed"])
def test_nobody_is_matched_after_they_have_gone(clock, abc, how):
    ada, ben, _ = abc
    queue(clock, 2, ada)
    {"withdraws": withdraw, "disconnects": quick_match.mark_gone}.get(
        how, lambda _: clock.run_for(6)
    )(ada)
    assert queue(clock, 2, ben) is None


def test_a_tunnel_keeps_the_place_and_a_long_absence_loses_it(clock, abc):
    ada, ben, _ = abc
    queue(clock, 3, ada, ben)
    for player in (ada, ben):
        quick_match.mark_gone(player)
    clock.run_for(119)
    quick_match.tend(tables(), {str(ada.pk)})
    clock.run_for(2)
    assert [ticket.player for ticket in quick_match.tend(tables(), {str(ada.pk)})] == [ada]


def test_a_place_left_on_an_empty_site_is_not_there_next_day(clock, abc):
    ada, ben, cleo = abc
    connect(queue(clock, 2, ada, ben), ada)
    queue(clock, 3, cleo)
    clock.run_for(24 * 3600)
    quick_match.join(tables(), cleo, 3)
    [ticket] = quick_match.tend(tables(), {str(player.pk) for player in abc})
    assert (ticket.player, ticket.joined_at) == (cleo, clock.time)


def test_the_game_starts_two_seconds_after_all_have_connected(clock, abc):
    table = queue(clock, 2, *abc[:2])
    connect(table, abc[0])
    clock.run_for(19)
    connect(table, abc[1])
    clock.run_for(1.9)
    assert table.snapshot["status"] == "waiting"
    clock.run_for(0.1)
    assert table.snapshot["status"] == "playing"
    assert quick_match.tend(tables(), set()) == []


def test_a_no_show_voids_the_game_and_the_others_go_to_the_front(clock, abc):
    ada, _ben, cleo = abc
    table = queue(clock, 3, *abc)
    connect(table, ada)
    connect(table, cleo)
    clock.run_for(19)
    queue(clock, 3, *(later := guests("Dev", "Eve")))
    clock.run_for(1)
    assert table.snapshot["status"] == "abandoned"
    tickets = quick_match.tend(tables(), {str(player.pk) for player in [*abc, *later]})
    assert [ticket.player.name for ticket in tickets] == ["Ada", "Cleo", "Dev", "Eve"]
    assert Direct(tickets[0].table_id).names == ["Ada", "Cleo", "Dev"]


def test_turning_a_match_down_frees_the_others_at_once(clock, abc):
    ada, ben, _ = abc
    table = queue(clock, 2, ada, ben)
    withdraw(ada)
    assert table.snapshot["status"] == "abandoned"
    assert [(t.player, t.table) for t in quick_match.tend(tables(), set())] == [(ben, None)]


def rated(**ratings):
    players = accounts(*ratings)
    for player, mu in zip(players, ratings.values(), strict=True):
        Rating.objects.create(player=player, mu=mu)
    return players


def test_close_ratings_are_matched_first(clock):
    table = queue(clock, 2, *rated(Ada=1900, Ben=1300, Cleo=1850))
    assert table.names == ["Ada", "Cleo"]


@pytest.mark.parametrize(("gap", "wait"), [(250, 5), (1000, 10)])
def test_the_search_widens_until_anyone_will_do(clock, gap, wait):
    players = rated(Ada=1200, Ben=1200 + gap)
    queue(clock, 2, *players)
    for _ in range(wait):
        assert not Table.objects.exists()
        clock.run_for(1)
        quick_match.tend(tables(), {str(player.pk) for player in players})
    assert Table.objects.count() == 1


def test_a_guest_who_logs_in_keeps_their_place_unless_the_account_has_one(clock, abc):
    (ada, ben, cleo), (first, second) = abc, accounts("Augusta", "Benedict")
    queue(clock, 4, ada, ben)
    queue(clock, 3, second)
    account_changes.carry_over(tables(), ada, first)
    account_changes.carry_over(tables(), ben, second)
    queue(clock, 4, cleo)
    places = Ticket.objects.order_by("joined_at").values_list("player__name", "players", "rating")
    assert list(places) == [("Augusta", 4, 1500), ("Benedict", 3, 1500), ("Cleo", 4, None)]


def test_removing_a_seat_that_became_an_extra_by_logging_in_calls_the_match_off(clock, abc):
    [zoe] = accounts("Zoe")
    table = queue(clock, 2, abc[0], zoe)
    account_changes.carry_over(tables(), abc[0], zoe)
    connect(table, zoe)
    [extra] = [seat for seat in table.state.seats if seat.local]
    table.do(zoe, "remove", seat_id=extra.pk)
    assert table.snapshot["status"] == "abandoned"


def test_play_now_leads_back_to_a_match_until_the_player_has_resigned(clock, abc, client):
    table = queue(clock, 3, *abc)
    for player in abc:
        connect(table, player)
    clock.run_for(2)
    quick_match.tend(tables(), [])
    client.force_login(abc[0])
    assert client.post("/", {"way": "now"}).url == f"/t/{table.code}"
    assert not Ticket.objects.exists()
    table.do(abc[0], "resign")
    assert client.post("/", {"way": "now"}).url == "/"
    assert Ticket.objects.get().player == abc[0]
