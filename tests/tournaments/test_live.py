import json
from collections import Counter
from datetime import timedelta
from fractions import Fraction

import pytest
from django.test import Client

from farkelsite.accounts.models import Player
from games.engine import CLASSIC, Refusal
from games.engine.records.audit import audit
from games.engine.records.reading import read_record
from games.models import Entrant, Job, Placing, Rating, Result, Rivalry, Status, Table, Tournament
from games.players import account_changes
from games.players.sweep import sweep
from games.tables.commands.from_the_site import Arrive
from games.tables.edits import playing
from games.tournaments import organising, progress
from tests.daily.playing import program_of
from tests.support.accounts import accounts
from tests.support.direct import guests, run_jobs, tables
from tests.tournaments.playing import Event, play, seated

LONG = {"target": 50_000}


@pytest.fixture(autouse=True)
def _real_pace(clock, settings):
    settings.PACE = 1


def create(player, **body):
    return program_of(player).post("/api/tournaments", {"name": "X"} | body, "application/json")


def arrive(table, *players):
    for player in players or seated(table):
        table.send(Arrive(), player)


def test_a_new_tournament_has_the_defaults_and_no_players(abc):
    made = create(abc[0], name="  Office   party ").json()
    wanted = {
        "name": "Office party",
        "status": "waiting",
        "round": 0,
        "tables": [],
        "standings": [],
    }
    wanted |= {
        "table_size": 4,
        "rounds": 3,
        "decision_seconds": 30,
        "kind": "live",
        "public": False,
    }
    assert made.items() >= (wanted | {"rules": CLASSIC.to_json()}).items()
    assert Client().get(f"/api/tournaments/{made['code'].lower()}").json() == made


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("name", name) for name in (" ", "x" * 61, None)),
        *(("table_size", size) for size in (1, 7, "4")),
        *(("rounds", count) for count in (0, 11)),
        *(("decision_seconds", seconds) for seconds in (9, 301, None)),
        *(("starts_at", at) for at in ("2001-01-01T00:00Z", "9999-12-31T23:59-12:00", "soon")),
        ("kind", "days"),
        ("max_seats", 4),
    ],
)
def test_a_bad_setting_is_refused_by_name(abc, field, value):
    reply = create(abc[0], **{field: value})
    assert (reply.status_code, reply.json()["message"].partition(":")[0]) == (400, field)


def test_only_the_organiser_starts_it_and_only_with_two():
    event = Event(1)
    [ada] = event.players
    assert event.do("join", ada) == event.now
    assert event.refusal("start") == "too_few_players"
    event.do("join")
    for action in ("start", "pause", "resume", "finish"):
        assert event.refusal(action, ada) == "not_host"
    assert event.do("start")["round"] == 1
    assert event.refusal("start") == "wrong_status"
    assert event.refusal("add", name="Gran") == "wrong_kind"


def test_it_takes_so_many_players_and_no_more(monkeypatch):
    monkeypatch.setattr("games.tournaments.entries.MOST_ENTRANTS", 3)
    event = Event(3)
    assert event.refusal("join") == "tournament_full"
    event.do("leave", event.players[0])
    assert [row["name"] for row in event.do("join")["standings"]] == ["P1", "P2", "Olga"]


def test_its_tables_are_live_ones_with_nothing_for_a_host_or_a_latecomer():
    event = Event(3, table_size=2)
    event.do("start")
    [table], [stranger] = event.tables, guests("Dev")
    ada, snapshot = seated(table)[0], table.snapshot
    wanted = {"kind": "live", "tournament": event.code, "host": None, "coach": False}
    assert snapshot.items() >= (wanted | {"quick": False, "decision_seconds": 30}).items()

    def refusal(player, kind, **fields):
        with pytest.raises(Refusal) as refused:
            table.do(player, kind, **fields)
        return refused.value.code

    assert refusal(stranger, "sit") == refusal(ada, "add_local", name="Gran") == "table_full"
    assert refusal(ada, "add_bot", level="easy") == refusal(event.olga, "start") == "not_host"
    assert refusal(ada, "leave") == "wrong_kind"
    assert refusal(stranger, "claim", seat_id=snapshot["seats"][0]["id"]) == "wrong_kind"
    play(table)
    assert refusal(ada, "rematch") == "wrong_kind"
    record = Client().get(f"/api/tables/{table.code}/record")
    assert audit(read_record(record.content)).first == record.json()["first"] == 0


def test_a_table_starts_two_seconds_after_all_have_come(clock):
    event = Event(2)
    event.do("start")
    [table] = event.tables
    clock.run_for(10)
    arrive(table)
    clock.run_for(1.9)
    assert table.turn is None
    clock.run_for(0.1)
    assert table.turn["seat"] == 0


def test_thirteen_play_three_rounds_and_are_ranked_as_the_rules_say(clock):
    event, games = Event(13), []
    event.do("start")
    for number in (1, 2, 3):
        assert (event.now["round"], event.now["status"]) == (number, "playing")
        games += [play(table).snapshot["seats"] for table in event.tables]
        assert sorted(map(len, games[-4:])) == [3, 3, 3, 4]
        clock.run_for(29.9)
        assert event.now["round"] == number
        clock.run_for(0.4)

    points, opponents, scores = Counter(), Counter(), Counter()
    for seats in games:
        for seat in seats:
            points[seat["player"]] += Fraction(len(seats) - seat["place"], len(seats) - 1)
            scores[seat["player"]] += seat["score"]
    for seats in games:
        for seat in seats:
            opponents[seat["player"]] += sum(points[s["player"]] for s in seats if s is not seat)
    merits = {player: (points[player], opponents[player], scores[player]) for player in scores}
    final = event.now
    assert (final["status"], final["round"], len(final["standings"])) == ("finished", 3, 13)
    for row in final["standings"]:
        mine = merits[row["player"]]
        assert row["points"] == pytest.approx(mine[0])
        assert row["place"] == 1 + sum(theirs > mine for theirs in merits.values())
        assert row["place"] == Entrant.objects.get(pk=row["id"]).place
    assert [row["place"] for row in final["standings"]] == sorted(
        r["place"] for r in final["standings"]
    )
    assert event.refusal("join") == "wrong_status"


def test_a_no_show_is_played_by_the_stand_in_and_then_left_out_until_they_come_back(clock):
    event = Event(3, table_size=3, rules=LONG, decision_seconds=300)
    event.do("start")
    [table] = event.tables
    gone, ada, ben = seated(table)
    arrive(table, ada, ben)
    clock.run_for(19.9)
    assert table.turn is None
    clock.run_for(30.1)
    assert table.events[1]["by"] == "stand_in"
    table.finish_turn()
    clock.run_for(149.9)
    assert not table.snapshot["seats"][0]["resigned"]
    clock.run_for(0.1)
    table.do(ben, "resign")
    assert [event.row(p)["points"] for p in (gone, ada, ben)] == [0, 1, 0]
    assert [event.row(p)["state"] for p in (gone, ada, ben)] == ["absent", "in", "in"]

    clock.run_for(30.3)
    assert (event.now["round"], event.row(gone)["table"]) == (2, None)
    event.do("join", gone)
    event.do("end_table", table=event.tables[0].code)
    assert set(seated(event.tables[0])) == {ada, ben}
    event.do("start")
    assert gone in seated(event.tables[0])


@pytest.mark.parametrize("by", ["connecting", "joining"])
def test_a_no_show_who_comes_back_during_the_game_is_seated_again(clock, by):
    event = Event(2, rules=LONG, decision_seconds=300)
    event.do("start")
    [table] = event.tables
    ada, late = seated(table)
    arrive(table, ada)
    clock.run_for(25)
    arrive(table, late) if by == "connecting" else event.do("join", late)
    assert table.snapshot["seats"][1]["away"] == (by == "joining")
    table.do(ada, "resign")
    assert event.row(late).items() >= {"state": "in", "points": 0}.items()


def test_a_table_to_which_nobody_comes_holds_nobody_up(clock):
    event = Event(2)
    event.do("start")
    clock.run_for(200)
    assert {row["points"] for row in event.now["standings"]} == {0}
    clock.run_for(30.3)
    assert (event.now["status"], event.now["round"]) == ("finished", 1)


def test_a_latecomer_and_a_leaver_change_only_the_next_round(clock):
    event = Event(4)
    event.do("start")
    [table], [late], leaver = event.tables, guests("P0"), event.players[0]
    event.do("join", late)
    event.do("leave", leaver)
    assert event.row(late).items() >= {"name": "P0 (2)", "table": None}.items()
    [place] = [s["place"] for s in play(table).snapshot["seats"] if s["name"] == "P0"]
    clock.run_for(30.3)
    assert set(seated(event.tables[0])) == {late, *event.players[1:]}
    assert event.row(leaver).items() >= {"state": "left", "points": (4 - place) / 3}.items()


def test_with_one_player_left_it_finishes():
    event = Event(2)
    event.do("start")
    event.play_round()
    event.do("leave", event.players[0])
    assert (event.now["status"], event.now["round"]) == ("finished", 1)


def test_a_pause_holds_the_next_round_until_it_is_resumed(clock):
    event = Event(2)
    event.do("start")
    event.do("pause")
    event.play_round()
    clock.run_for(600)
    assert (event.now["round"], event.now["seconds_left"]) == (1, None)
    assert event.do("resume")["seconds_left"] == 15
    run_jobs()
    clock.run_for(15)
    assert event.now["round"] == 2


def test_an_outage_does_not_use_up_the_break(clock):
    event = Event(2)
    event.do("start")
    event.play_round()
    clock.be_down_for(600)
    assert (event.now["round"], event.now["seconds_left"]) == (1, 29)
    clock.run_for(29)
    assert event.now["round"] == 2


@pytest.mark.parametrize("there", [1, 2])
def test_it_starts_at_its_time_or_as_soon_after_as_there_are_two(clock, there):
    event = Event(there, starts_at=(clock.time + timedelta(hours=1)).isoformat())
    clock.pass_by(3599)
    assert (event.now["round"], event.now["seconds_left"]) == (0, 1)
    clock.pass_by(1)
    assert event.now["round"] == there - 1
    event.do("join")
    assert event.now["round"] == 1


def test_someone_removed_leaves_the_game_and_the_standings_for_good():
    event = Event(3, rules=LONG)
    event.do("start")
    [table], pest = event.tables, event.players[0]
    table.edit(playing.start)
    assert len(event.do("remove", id=event.row(pest)["id"])["standings"]) == 2
    assert [s["name"] for s in table.snapshot["seats"] if s["resigned"]] == ["P0"]
    assert event.refusal("join", pest) == "barred"
    assert event.refusal("remove", id=0) == "no_such_player"


def test_someone_removed_before_their_table_starts_resigns_as_it_does(clock):
    event = Event(3, rules=LONG)
    event.do("start")
    [table], pest = event.tables, event.players[0]
    event.do("remove", id=event.row(pest)["id"])
    run_jobs()
    table.edit(playing.start)
    run_jobs()
    assert [s["name"] for s in table.snapshot["seats"] if s["resigned"]] == ["P0"]


def test_a_removal_leaves_a_lone_opponent_the_turn_that_earns_their_point(clock):
    event = Event(2, rules=LONG)
    event.do("start")
    [table] = event.tables
    stayer, pest = seated(table)
    table.edit(playing.start)
    event.do("remove", id=event.row(pest)["id"])
    assert event.now["status"] == "playing"
    table.finish_turn()
    assert (event.now["status"], event.row(stayer)["points"]) == ("finished", 1)


def test_finishing_early_places_the_games_in_play_by_their_scores(clock):
    event = Event(4, table_size=2, rules=LONG | {"opening": 0})
    event.do("start")
    begun, unbegun = event.tables
    arrive(begun)
    clock.run_for(2)
    while len({seat["score"] for seat in begun.snapshot["seats"]} - {0}) < 2:
        begun.finish_turn()
    final = event.do("finish")
    leader = max(begun.snapshot["seats"], key=lambda seat: seat["score"])
    assert (final["status"], final["standings"][0]["player"]) == ("finished", leader["player"])
    assert [row["points"] for row in final["standings"]] == [1, 0, 0, 0]
    assert [row["place"] for row in final["standings"]] == [1, 2, 3, 3]
    assert begun.state.table.status == unbegun.state.table.status == "abandoned"


def test_one_that_is_called_off_ended_by_the_operator_or_forgotten_is_abandoned(clock):
    called_off, ended, forgotten = Event(2), Event(2), Event(2)
    called_off.do("finish")
    ended.do("start")
    organising.close(tables(), ended.code, Status.ABANDONED)
    assert ended.tables[0].events[-1]["reason"] == "operator"
    clock.pass_by(progress.IDLE_LIFE.total_seconds() - 1)
    assert forgotten.now["status"] == "waiting"
    clock.pass_by(1)
    assert {event.now["status"] for event in (called_off, ended, forgotten)} == {"abandoned"}
    assert not Job.objects.exists()


def test_the_sweep_keeps_a_table_that_was_ended_before_it_began(clock):
    event = Event(2)
    event.do("start")
    event.do("finish")
    clock.pass_by(40 * 24 * 3600)
    sweep.run(tables())
    assert event.tables[0].state.table.status == "abandoned"


def test_a_step_that_is_repeated_or_cut_short_makes_each_round_once(clock, monkeypatch):
    event = Event(8)
    event.do("start")
    event.play_round()
    clock.pass_by(30)
    with monkeypatch.context() as patch:
        patch.setattr(Placing.objects, "bulk_create", lambda rows: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            progress.advance(tables(), event.code)
    assert (Tournament.objects.get().round, Table.objects.count()) == (1, 2)
    for _ in range(3):
        progress.advance(tables(), event.code)
    assert (event.now["round"], Table.objects.count()) == (2, 4)


@pytest.mark.parametrize("public", [False, True])
def test_its_games_count_but_are_not_rated_and_strangers_stay_strangers(public):
    event = Event(0, public=public)
    for account in accounts("Ada", "Ben"):
        event.do("join", account)
    event.do("start")
    event.play_round()
    run_jobs()
    assert (Result.objects.count(), Rating.objects.count()) == (2, 0)
    assert {rivalry.private for rivalry in Rivalry.objects.all()} == {not public}


def test_an_organiser_and_a_player_carry_on_after_logging_in(clock):
    event, (ada, ben) = Event(2), accounts("Ada", "Ben")
    event.do("start")
    event.do("join", ada)
    account_changes.carry_over(tables(), event.players[0], ada)
    account_changes.carry_over(tables(), event.olga, ben)
    assert [row["name"] for row in event.now["standings"]] == ["Ada", "P1"]
    play(event.table_of(ada))
    assert event.do("start", ben)["round"] == 2
    assert not Player.objects.filter(name__in=["P0", "Olga"]).exists()


def test_a_seat_that_became_an_extra_by_logging_in_stays_at_its_table(clock):
    event, [ada] = Event(2), accounts("Ada")
    event.do("join", ada)
    event.do("start")
    account_changes.carry_over(tables(), event.players[0], ada)
    [table] = event.tables
    [extra] = [seat for seat in table.state.seats if seat.local]
    with pytest.raises(Refusal) as refused:
        table.do(ada, "remove", seat_id=extra.pk)
    assert refused.value.code == "wrong_kind"
    play(table)
    assert event.now["between_rounds"]


def test_a_deleted_or_banned_player_keeps_their_points_and_is_not_seated_again(clock):
    event, (ada, ben) = Event(2), accounts("Ada", "Ben")
    event.do("join", ada)
    event.do("join", ben)
    event.do("start")
    account_changes.delete_account(tables(), ada)
    account_changes.set_banned(tables(), ben, True)
    event.play_round()
    assert "Ada" not in json.dumps([event.now, event.tables[0].snapshot])
    event.do("start")
    assert set(seated(event.tables[0])) == set(event.players)


def test_making_them_has_a_limit_and_their_codes_count_as_guesses(abc, settings):
    settings.RATE_LIMITS = True
    ada, ben, _ = abc
    replies = [create(ada) for _ in range(organising.NEW_TOURNAMENTS.most + 1)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 429]
    path, mine, theirs = (
        f"/api/tournaments/{replies[0].json()['code']}",
        *map(program_of, (ada, ben)),
    )
    statuses = [theirs.get("/api/tournaments/22222222").status_code for _ in range(101)]
    assert statuses[-2:] == [404, 429]
    assert (mine.get(path).status_code, theirs.get(path).status_code) == (200, 429)
