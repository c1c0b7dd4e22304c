from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync

from games.lobby import summonses
from games.lobby.presence import Presence
from games.realtime.lobby.summons_feed import SummonsFeed
from games.tables import durations
from tests.support.direct import Direct, now, tables
from tests.tournaments.playing import Event, enter, seated

pytestmark = pytest.mark.usefixtures("clock")


def calls(table, player, *present):
    presence = Presence()
    for each in present:
        presence.enter(table.code, str(each.pk))
    return summonses.from_tables([table.code], presence, now()).get(str(player.pk), [])


def reasons(table, player, *present):
    return [summons.reason for summons in calls(table, player, *present)]


def test_a_table_calls_at_the_start_and_at_each_turn_but_only_if_someone_is_there(abc):
    ada, ben, watcher = abc
    table = Direct.seated(ada, ben)
    assert reasons(table, ben, ada) == []
    table.start()
    assert reasons(table, ben, ada) == ["started"]
    table.finish_turn()
    [first] = calls(table, ben, ada)
    assert (first.reason, first.others, first.answer_by) == ("turn", ("Ada",), None)
    assert reasons(table, ben) == reasons(table, ben, ben, watcher) == []
    table.finish_turn()
    assert reasons(table, ben, ada) == []
    table.finish_turn()
    assert calls(table, ben, ada)[0].occasion != first.occasion
    table.do(ada, "pause")
    assert reasons(table, ben, ada) == []


def test_a_clock_calls_by_itself_and_then_the_stand_in_does(abc):
    ada, ben, cleo = abc
    table = Direct.seated(*abc, decision_seconds=30).start()
    table.do(cleo, "resign")
    assert calls(table, ada)[0].answer_by == now().site + timedelta(seconds=30)
    assert reasons(table, cleo, ben) == []
    table.edit(lambda draft: setattr(draft.seats[0], "away_since", draft.now))
    assert reasons(table, ada) == ["stand_in"]


def test_a_nudged_host_is_called(abc, clock):
    ada, ben, _ = abc
    table = Direct.seated(ada, ben)
    clock.run_for(120)
    table.do(ben, "nudge_host")
    assert (reasons(table, ada, ben), reasons(table, ben, ada)) == (["host"], [])


def test_a_host_is_called_to_a_full_table_that_will_not_start_itself(abc, clock):
    ada, ben, _ = abc
    table = Direct.seated(ada, ben, max_seats=2).overwrite(starts_itself=True)
    assert reasons(table, ada, ben) == []
    clock.pass_by(durations.SELF_START.total_seconds())
    assert (reasons(table, ada, ben), reasons(table, ben, ada)) == (["host"], [])


def test_a_request_counts_as_a_seat_and_a_game_against_bots_does_not(abc):
    ada, ben, cleo = abc
    alone = Direct.seated(ada)
    alone.do(ada, "add_bot", level="easy")
    alone.start()
    Direct.seated(ada, ben).start().do(ada, "resign")
    table = Direct.seated(ada, ben).start()
    table.do(cleo, "ask_to_join")
    ids = [str(player.pk) for player in abc]
    only_that = summonses.Callers({table.code: table.state.kind})
    assert summonses.callers_of(ids) == dict.fromkeys(ids, only_that)


class Page:
    def __init__(self, player, table_code):
        self.player_id, self.table_code, self.heard = str(player.pk), table_code, []

    async def tell(self, message):
        self.heard.append(message)


def test_nothing_is_read_for_players_who_are_at_their_table(abc, django_assert_num_queries):
    table = Direct.seated(*abc, decision_seconds=30).start()
    summons_feed = SummonsFeed(tables().clock, tables().threads.reads, Presence())
    refresh = async_to_sync(summons_feed.refresh)
    for player in abc:
        summons_feed.ask(Page(player, table.code))
    with django_assert_num_queries(1):
        refresh()
        refresh()
    summons_feed.ask(elsewhere := Page(abc[0], None))
    refresh()
    refresh()
    assert [[each["reason"] for each in news["tables"]] for news in elsewhere.heard] == [["turn"]]


def test_a_game_over_days_calls_only_for_a_turn_while_someone_is_there(
    abc, django_assert_num_queries
):
    ada, ben, _ = abc
    table = Direct.seated(ada, ben, kind="days", turn_days=3, max_seats=2).start()
    [turn] = calls(table, ada, ben)
    assert (turn.reason, turn.answer_by, reasons(table, ben, ada)) == ("turn", None, [])
    summons_feed = SummonsFeed(tables().clock, tables().threads.reads, Presence())
    summons_feed.ask(Page(ada, None))
    async_to_sync(summons_feed.refresh)()
    with django_assert_num_queries(0):
        async_to_sync(summons_feed.refresh)()


def test_a_tournament_calls_a_page_that_was_open_before_each_round(clock):
    event = Event(2)
    summons_feed = SummonsFeed(tables().clock, tables().threads.reads, Presence())
    summons_feed.ask(page := Page(event.players[0], None))

    def heard():
        async_to_sync(summons_feed.refresh)()
        return page.heard[-1]

    assert heard() == {"type": "summonses", "tables": [], "seated": True}
    for number in (1, 2):
        [code] = event.do("start")["tables"]
        clock.run_for(5)
        [call] = heard()["tables"]
        assert (call["code"], call["reason"], call["seconds_left"]) == (code, "round", 15)
        assert (call["tournament"], call["round"], call["table_number"]) == (event.code, number, 1)
        event.play_round()
        assert heard()["tables"] == []
    event.do("finish")
    assert heard() == {"type": "summonses", "tables": [], "seated": False}


def test_a_tournaments_table_calls_though_nobody_is_there(clock):
    online, room = Event(2), Event(2, kind="pad")
    for event in (online, room):
        event.do("start")
    clock.run_for(21)
    assert reasons(*online.tables, online.players[0]) == ["stand_in"]
    [pad] = room.tables
    first, second = seated(pad)
    enter(pad, first, 500)
    assert (reasons(pad, first), reasons(pad, second)) == ([], ["round"])


def test_a_crowd_at_its_tables_costs_one_query_a_second(django_assert_num_queries):
    event = Event(8)
    event.do("start")
    summons_feed = SummonsFeed(tables().clock, tables().threads.reads, Presence())
    for player in event.players:
        summons_feed.ask(Page(player, event.row(player)["table"]))
    async_to_sync(summons_feed.refresh)()
    with django_assert_num_queries(1):
        async_to_sync(summons_feed.refresh)()
