from datetime import UTC, datetime
from random import Random

import pytest

from games.daily.beginning import RULES
from games.engine import FairDice, Refusal, make_rules
from games.models import Career, DailyGame, Day, Result
from games.players import account_changes
from games.strategy.par import par
from tests.daily import plainly
from tests.daily.playing import (
    DAY,
    TODAY,
    TOMORROW,
    YESTERDAY,
    ask_for,
    begin,
    day_of,
    finish,
    play_at_random,
    program_of,
)
from tests.support.accounts import accounts
from tests.support.direct import run_jobs, tables


def test_a_dates_table_is_playing_already_and_is_the_same_each_time(abc):
    ada = abc[0]
    table = ask_for(ada).json()
    assert (table["kind"], table["status"], table["host"]) == ("daily", "playing", None)
    rules = make_rules("classic", {"opening": 0, "ending": "rounds", "rounds": 10})
    assert (table["rules"], len(table["seats"])) == (rules.to_json(), 1)
    assert finish(ada).code == begin(ada).code == table["code"] != begin(ada, TOMORROW).code


def test_everyone_has_the_same_dice_on_one_date(abc):
    ada, ben, cleo = abc
    first, second, next_day = finish(ada), finish(ben), finish(cleo, TOMORROW)
    assert first.events == second.events != next_day.events
    assert first.state.table.seeds == [""]


@pytest.mark.parametrize(
    ("moment", "open_dates"),
    [
        ((9, 59), [YESTERDAY, TODAY]),
        ((10, 0), [YESTERDAY, TODAY, TOMORROW]),
        ((11, 59), [YESTERDAY, TODAY, TOMORROW]),
        ((12, 0), [TODAY, TOMORROW]),
    ],
)
def test_the_date_must_be_today_somewhere(abc, clock, moment, open_dates):
    clock.time = datetime(2027, 3, 10, *moment, tzinfo=UTC)
    dates = ["2027-03-08", YESTERDAY, TODAY, TOMORROW, "2027-03-12"]
    assert [date for date in dates if ask_for(abc[0], date).status_code == 200] == open_dates
    assert [day.date.isoformat() for day in Day.objects.all() if day.ends_at <= clock.time] == []


@pytest.mark.parametrize(
    "date", ["", "today", "2027-3-10", "20270310", "2027-02-30", 20270310, None]
)
def test_a_date_that_is_none_is_refused_by_name(abc, date):
    replies = [ask_for(abc[0], date).json(), day_of(abc[0], date or "")]
    assert {(reply["code"], reply["message"][:5]) for reply in replies} == {
        ("bad_message", "date:")
    }


@pytest.mark.parametrize("date", ["0001-01-01", "9999-12-31"])
def test_the_farthest_dates_have_no_players(abc, date):
    assert ask_for(abc[0], date).status_code == 400
    assert day_of(abc[0], date) == {"date": date, "players": 0, "mine": None, "par": None}


def test_par_matches_a_plain_calculation():
    for secret in map(Random(0).randbytes, [32] * 25):
        assert par(RULES, FairDice(secret, [""])) == plainly.par(secret.hex())


@pytest.mark.parametrize("seed", range(3))
def test_what_a_game_gave_up_matches_a_plain_calculation(abc, seed):
    ada = abc[0]
    table = play_at_random(begin(ada), ada, Random(seed))
    reply = day_of(ada)
    assert reply["par"] == plainly.par(table.state.table.secret)
    assert reply["mine"]["given_up"] == pytest.approx(plainly.given_up(table.events), abs=0.01)
    assert reply["mine"]["given_up"] > 100


def test_a_job_works_out_what_was_given_up_for_a_player_who_never_looks(abc):
    table = finish(abc[0])
    run_jobs()
    assert DailyGame.objects.get().given_up == pytest.approx(plainly.given_up(table.events))


def test_par_and_given_up_wait_for_the_tenth_turn(abc):
    ada, ben, _ = abc
    finish(ben)
    assert day_of(None) == day_of(ada) == {"date": TODAY, "players": 1, "mine": None, "par": None}
    table = begin(ada)
    while table.turn["round"] < 10:
        table.move()
    score = table.snapshot["seats"][0]["score"]
    mine = {"code": table.code, "score": score, "given_up": None, "streak": 0}
    assert day_of(ada) == {"date": TODAY, "players": 1, "mine": mine, "par": None}
    table.play_out()
    assert (day_of(ada)["players"], day_of(ada)["mine"]["streak"]) == (2, 1)


def test_resigning_uses_up_the_day_and_unlocks_nothing(abc):
    ada, ben, _ = abc
    other, table = finish(ben), begin(ada)
    table.do(ada, "resign")
    assert ask_for(ada).json()["status"] == "abandoned"
    reply = day_of(ada)
    assert (reply["players"], reply["par"], reply["mine"]["given_up"]) == (1, None, None)
    assert program_of(ada).get(f"/api/tables/{other.code}/record").status_code == 403


def test_a_game_that_outlasts_its_date_can_be_finished_but_does_not_count(abc, clock):
    ada = abc[0]
    table = begin(ada)
    clock.run_for(DAY)
    table.play_out()
    reply = day_of(ada)
    assert (reply["players"], reply["mine"]["streak"]) == (0, 0)
    assert reply["par"] == plainly.par(table.state.table.secret)


def test_a_streak_is_the_finished_dates_in_a_row(abc, clock):
    ada, streaks = abc[0], []
    for day, finishes in enumerate([True, True, False, True, True], start=10):
        table = begin(ada, date := f"2027-03-{day}")
        before = day_of(ada, date)["mine"]["streak"]
        table.play_out() if finishes else table.do(ada, "resign")
        streaks.append((before, day_of(ada, date)["mine"]["streak"]))
        clock.run_for(DAY)
    assert streaks == [(0, 1), (1, 2), (2, 0), (0, 1), (1, 2)]


@pytest.mark.parametrize("guest_first", [True, False])
def test_on_logging_in_the_game_that_was_started_first_counts(abc, clock, guest_first):
    guest, [account] = abc[0], accounts("Dev")
    codes = []
    for player in (guest, account) if guest_first else (account, guest):
        codes.append(finish(player).code)
        clock.pass_by(1)
    finish(guest, TOMORROW)
    account_changes.carry_over(tables(), guest, account)
    assert (day_of(account)["mine"]["code"], day_of(account)["players"]) == (codes[0], 1)
    assert day_of(account, TOMORROW)["mine"]["streak"] == 2


def test_a_game_in_progress_follows_a_guest_into_an_account(abc):
    guest, [account] = abc[0], accounts("Dev")
    table = begin(guest)
    table.move()
    account_changes.carry_over(tables(), guest, account)
    assert finish(account).code == table.code
    assert day_of(account)["mine"]["streak"] == 1


def test_a_deleted_accounts_game_leaves_the_count_and_stays_closed(abc):
    [account] = accounts("Dev")
    table = finish(account)
    account_changes.delete_account(tables(), account)
    assert day_of(None)["players"] == 0
    assert program_of(abc[0]).get(f"/api/tables/{table.code}").status_code == 403


def test_it_adds_nothing_to_a_profile(db):
    finish(*accounts("Dev"))
    run_jobs()
    assert not Result.objects.exists()
    assert not Career.objects.exists()


def test_it_is_one_players_with_no_host_and_no_rematch(abc):
    ada, ben, _ = abc
    table = begin(ada)
    seat_id = table.snapshot["seats"][0]["id"]

    def refusal(player, kind, **fields):
        with pytest.raises(Refusal) as refused:
            table.do(player, kind, **fields)
        return refused.value.code

    assert refusal(ben, "ask_to_join") == refusal(ben, "claim", seat_id=seat_id) == "wrong_kind"
    assert refusal(ada, "pause") == refusal(ada, "continue_over_days", turn_days=1) == "not_host"
    table.play_out()
    assert refusal(ada, "rematch") == "wrong_kind"
