import uuid

from games.models import JobLane
from games.notifications import looking
from games.tables.commands.from_the_site import Arrive
from tests.notifications.conftest import browser_of
from tests.support.direct import run_jobs
from tests.tournaments.playing import Event


def news(clock, phones, seconds):
    clock.run_for(seconds)
    run_jobs(JobLane.PUSH)
    return [phone.news() for phone in phones]


def test_each_round_calls_once_whoever_has_not_come(clock, subscribe):
    event = Event(2)
    phones = [subscribe(browser_of(player)) for player in (*event.players, event.olga)]
    for number in (1, 2):
        event.do("start")
        assert news(clock, phones, 1) == [[], [], []]
        [table] = event.tables
        table.send(Arrive(), event.players[0])
        assert news(clock, phones, 4) == [[], [f"Round {number}: your table is ready"], []]
        push = phones[1].pushes[-1]
        assert (push["url"], push["tag"]) == (f"/t/{table.code}", event.code)
        assert push["body"] == "Club night\nWith P0."
        event.play_round()
        assert news(clock, phones, 5) == [[], [], []]


def test_with_real_dice_it_names_the_table_unless_a_page_has_shown_it(clock, subscribe):
    event = Event(4, kind="pad", table_size=2)
    event.do("start")
    for table in event.now["tables"]:
        event.do("end_table", table=table)
    phones = [subscribe(browser_of(player)) for player in event.players]
    codes = event.do("start")["tables"]
    seen, *others = (event.row(player)["table"] for player in event.players)
    clock.run_for(1)
    looking.begin(uuid.uuid4(), event.players[0].pk, seen)
    called = [[f"Round 2: go to table {codes.index(code) + 1}"] for code in others]
    assert news(clock, phones, 4) == [[], *called]


def test_a_table_that_has_ended_calls_nobody(clock, subscribe):
    event = Event(2)
    phones = [subscribe(browser_of(player)) for player in event.players]
    event.do("start")
    event.do("finish")
    assert news(clock, phones, 5) == [[], []]
