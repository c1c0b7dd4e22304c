import pytest

from games.analysis import reviews
from games.careers import review_statistics
from games.careers.results import record_results
from games.engine import make_rules
from games.jobs.queue import JobType
from games.models import Career, Rating, Result, Rivalry
from games.players import account_changes
from games.runtime.site_advisor import advisor
from games.strategy.reviewing.review import review
from games.tables.commands.base import LookingUp
from games.tables.commands.from_accounts import Withdraw
from games.tables.edits import playing
from games.tables.edits.handover import hand_over
from tests.support.accounts import accounts, beat, play_rounds, quick_game
from tests.support.direct import Direct, guests, run_jobs, tables

pytestmark = pytest.mark.usefixtures("clock")

SHORT = make_rules("classic", {"target": 2500})


def changes_at(table):
    ratings = [seat["rating"] for seat in table.snapshot["seats"]]
    return [rating["after"] - rating["before"] for rating in ratings]


def test_statistics_agree_with_the_games_behind_them(abc):
    ada, ben, _ = abc
    games = [Direct.seated(ada, ben, rules=SHORT).start(n).play_out() for n in (0, 1)]
    standings = [table.state.game.standings[0] for table in games]
    events = [event for table in games for event in table.events if event["seat"] == 0]
    career = Career.objects.get(pk=ada.pk)
    turns = sum(standing.turns for standing in standings)
    assert (career.games, career.wins) == (2, sum(t.snapshot["winner"] == 0 for t in games))
    assert career.mean_turn == sum(standing.score for standing in standings) / turns
    assert career.best_turn == max(e["points"] for e in events if e["type"] == "banked")
    assert career.farkel_percent == 100 * sum(e["type"] == "farkel" for e in events) / turns
    rivalry = Rivalry.objects.get(player=ada)
    assert (rivalry.ahead, rivalry.behind) == (career.wins, 2 - career.wins)


def test_extra_seats_bots_and_a_stand_ins_turns_count_for_nobody(clock, abc):
    ada = abc[0]
    table = Direct.seated(ada, decision_seconds=10)
    table.do(ada, "add_local", name="Kid")
    table.do(ada, "add_bot", level="easy")
    table.start()
    clock.run_for(120)
    assert table.state.game.standings[0].turns > 0
    table.edit(lambda state: playing.abandon(state, "host"))
    assert Result.objects.values_list("seat", "place", "turns").get() == (0, None, 0)
    assert Career.objects.values_list("games", "finished", "wins").get() == (1, 0, 0)


def test_a_game_counts_for_whoever_holds_a_seat_at_the_end(abc):
    (ada, ben, cleo), [dev] = abc, accounts("Dev")
    table = Direct.seated(ada, ben).start()
    table.edit(lambda state: hand_over(state, state.seats[0], dev))
    table.edit(lambda state: playing.seat_latecomer(state, cleo))
    for player in (cleo, ben):
        table.do(player, "resign")
    places = dict(Result.objects.values_list("player__name", "place"))
    assert places == {"Dev": 1, "Ben": 2, "Cleo": 3}


def test_only_a_quick_match_among_accounts_is_rated_and_the_start_settles_it():
    (ada, ben, program), [guest] = accounts("Ada", "Ben", "Robo"), guests("Cleo")
    account_changes.declare_program(tables(), program)
    assert quick_game(ada, ben).snapshot["rated"]
    assert not quick_game(ada, ben, program).snapshot["rated"]
    assert not Direct.seated(ada, ben, public=True).start().snapshot["rated"]
    table = quick_game(ada, guest)
    guest.username = "Cleo"
    guest.save()
    account_changes.welcome(tables(), guest)
    table.do(ada, "resign")
    assert (table.snapshot["rated"], Rating.objects.count()) == (False, 0)


def test_a_rating_changes_once_though_the_ending_is_resent_or_loses_a_race():
    ada, ben = accounts("Ada", "Ben")
    table = play_rounds(quick_game(ada, ben))

    class ResignTooLate(Withdraw, LookingUp):
        def look_up(self, state, sender):
            table.do(ben, "resign", id="once")

    table.send(ResignTooLate(ada))
    table.do(ben, "resign", id="once")
    table.do(ada, "rematch")
    assert table.snapshot["seats"][0]["rating"] == {
        "before": 1500,
        "after": 1522,
        "provisional": True,
    }
    assert [(r.shown, r.games) for r in Rating.objects.order_by("mu")] == [(1478, 1), (1522, 1)]


def test_the_ending_and_the_ratings_commit_together(monkeypatch):
    ada, ben = accounts("Ada", "Ben")
    table = quick_game(ada, ben)
    monkeypatch.delattr(JobType, "enqueue")
    with pytest.raises(AttributeError):
        table.do(ben, "resign")
    assert (table.snapshot["status"], Rating.objects.count()) == ("playing", 0)


def test_everyone_who_resigns_loses_however_late_they_leave():
    winner, *losers = changes_at(beat(*accounts("Ada", "Ben", "Cleo", "Dev")))
    assert winner > 0 > losers[0] == losers[1] == losers[2]


def test_walking_away_is_a_loss(clock):
    ada, ben = accounts("Ada", "Ben")
    table = play_rounds(quick_game(ada, ben))
    table.edit(lambda state: setattr(state.seats[1], "away_since", state.now))
    clock.run_for(181)
    assert changes_at(table) == [22, -22]


def test_a_rating_is_provisional_until_its_tenth_game():
    ada, ben = accounts("Ada", "Ben")
    Rating.objects.create(player=ada, games=8)
    marks = [beat(ada, ben).snapshot["seats"][0]["rating"]["provisional"] for _ in range(2)]
    assert marks == [True, False]


@pytest.mark.parametrize("turns", [0, 4])
def test_resigning_early_costs_the_resigner_and_gives_the_winner_nothing(turns):
    ada, ben = accounts("Ada", "Ben")
    assert changes_at(beat(ada, ben, turns=turns)) == [0, -22]
    assert [rating.player for rating in Rating.objects.all()] == [ben]


def test_an_opponent_who_leaves_it_all_to_the_stand_in_gives_nothing(clock):
    ada, ben = accounts("Ada", "Ben")
    table = quick_game(ada, ben)
    while (state := table.state).game.standings[1].turns < 5:
        table.finish_turn() if state.mover.player == ada else clock.run_for(10)
    table.do(ben, "resign")
    assert changes_at(table) == [0, -22]


def test_one_who_quits_at_once_does_not_spoil_the_game_for_the_rest():
    ada, ben, cleo = accounts("Ada", "Ben", "Cleo")
    table = quick_game(ada, ben, cleo)
    table.do(cleo, "resign")
    play_rounds(table).do(ben, "resign")
    won, *lost = changes_at(table)
    assert won == 22, "as much as for beating one"
    assert max(lost) < 0


def test_the_same_opponent_counts_three_times_a_day_but_resigning_always_costs(clock):
    ada, ben, cleo = accounts("Ada", "Ben", "Cleo")
    games = [changes_at(beat(ada, ben)) for _ in range(4)]
    assert [won > 0 for won, _ in games] == [True, True, True, False]
    assert all(lost < 0 for _, lost in games)
    assert changes_at(beat(ada, cleo))[0] > 0
    clock.pass_by(24 * 3600)
    assert changes_at(beat(ada, ben))[0] > 0
    assert Rating.objects.get(player=ada).games == 5


def test_the_error_rate_is_the_reviews_and_a_guests_waits_for_their_sign_up(abc):
    ada, ben, _ = abc
    table = Direct.seated(ada, ben, rules=SHORT).start().play_out()
    assert not run_jobs()
    ada.username = "Ada"
    ada.save()
    account_changes.welcome(tables(), ada)
    assert run_jobs()
    review_statistics.count_errors.enqueue(code=table.code)
    assert (run_jobs(), run_jobs()) == (True, False)
    seat = review(SHORT, table.events, advisor).seats[0]
    rate = Career.objects.get(pk=ada.pk).error_percent
    assert 0 < rate == pytest.approx(100 * seat.errors / len(seat.decisions), abs=0.005)
    assert reviews.stored(table.state), "the review page need not work it out again"


def test_results_that_are_recorded_twice_count_once():
    table = beat(*accounts("Ada", "Ben"))
    record_results.enqueue(code=table.code)
    assert run_jobs()
    assert list(Career.objects.order_by("wins").values_list("games", "wins")) == [(1, 0), (1, 1)]
    assert sorted(result.rating_change for result in Result.objects.all()) == [-22, 22]


def test_a_guest_who_logs_in_before_the_results_are_recorded_takes_theirs_along(abc):
    (guest, ben, _), [ada] = abc, accounts("Account")
    table = Direct.seated(guest, ben).start()
    tables().change_and_wait(table.code, Withdraw(ben))
    account_changes.carry_over(tables(), guest, ada)
    run_jobs()
    assert Career.objects.values_list("games", "wins").get(pk=ada.pk) == (1, 1)


def test_a_game_that_outlasts_a_deleted_account_leaves_it_no_result():
    ada, ben, cleo = accounts("Ada", "Ben", "Cleo")
    table = Direct.seated(ada, ben, cleo).start()
    account_changes.delete_account(tables(), cleo)
    table.do(ben, "resign")
    assert {result.player for result in Result.objects.all()} == {ada, ben}


def test_a_guests_errors_are_counted_for_the_account_that_they_log_in_to(abc):
    [account] = accounts("Account")
    Direct.seated(*abc[:2], rules=SHORT).start().play_out()
    account_changes.carry_over(tables(), abc[0], account)
    run_jobs()
    assert Career.objects.get(pk=account.pk).error_percent is not None
