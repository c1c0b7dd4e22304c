import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from statistics import mean

import pytest
from django.test import Client

from farkelsite.accounts.models import Player
from games.engine import FairDice, Rules, apply, start
from games.models import Tournament
from games.strategy.bots.steady import steady_move
from games.tournaments import organising
from games.web.tournaments import outline
from games.web.tournaments.form import SHORT_GAME

pytestmark = pytest.mark.django_db

USUAL = {
    "title": "Club night",
    "dice": "live",
    "round_count": 3,
    "table_size": 4,
    "decision_seconds": 30,
    "target": "3,000",
    "ending": "equal_turns",
}


def send(client=None, **changes):
    return (client or Client()).post("/tournaments/new", USUAL | changes)


def minutes(**changes):
    length = Client().get("/tournaments/new/outline", USUAL | changes).json()["length"]
    count, unit = re.search(r"(\d+) (minutes|hours)", length).groups()
    return int(count) * (60 if unit == "hours" else 1)


def test_the_form_starts_from_a_short_game_and_says_how_long_it_will_take():
    page = Client().get("/tournaments/new")
    rules = page.context["form"].house_rules.rules()
    assert (rules.target, rules.ending) == (3000, "equal_turns")
    assert f"about {minutes()} minutes" in page.text
    assert not Player.objects.exists()


def test_an_organiser_who_does_not_play_is_asked_no_name():
    reply = send()
    tournament = Tournament.objects.get()
    assert reply.url == f"/tournaments/{tournament.code}"
    assert Rules(**tournament.rules) == SHORT_GAME
    assert tournament.organiser.nameless
    assert not tournament.entrants.exists()


def test_an_organiser_who_plays_needs_a_name_and_is_entered():
    assert "Type your name first." in send(plays="on").text
    send(plays="on", name="Olga")
    assert [entrant.name for entrant in Tournament.objects.get().entrants.all()] == ["Olga"]


def test_the_tournaments_rounds_are_not_the_games():
    send(dice="pad", round_count=5, table_size=6, ending="rounds", rounds=2, public="on")
    made = Tournament.objects.get()
    assert (made.rounds, made.rules["rounds"], made.table_size) == (5, 2, 6)
    assert (made.real_dice, made.public, made.decision_seconds) == (True, True, None)


def test_the_start_is_in_the_organisers_zone():
    day = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=3)
    send(starts_at=f"{day:%Y-%m-%d}T19:00", minutes_east=330)
    assert Tournament.objects.get().starts_at == day.replace(hour=13, minute=30)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"title": " "}, "Give the tournament a name."),
        ({"title": "x" * 61}, "60"),
        ({"table_size": 7}, "valid choice"),
        ({"dice": "loaded"}, "valid choice"),
        ({"target": "12"}, "Points to win"),
        ({"starts_at": "2001-01-01T10:00", "minutes_east": 0}, "coming year"),
        ({"starts_at": "0001-01-01T00:00", "minutes_east": 600}, "coming year"),
        ({"starts_at": "2001-01-01T10:00"}, "time zone"),
        ({"starts_at": "2001-01-01T10:00", "minutes_east": 9999}, "time zone"),
        ({"starts_at": "soon"}, "valid date"),
    ],
)
def test_a_bad_choice_is_explained_and_loses_nothing(changes, problem):
    page = send(round_count=7, **changes).text
    assert problem in " ".join(re.findall(r'class="problem".*', page))
    assert '<option value="7" selected>' in page
    assert ('more" open' in page) == (not {"title", "dice"} & changes.keys())
    assert not Player.objects.exists()


def test_too_many_tournaments_keeps_the_form(settings):
    settings.RATE_LIMITS = True
    client = Client()
    replies = [send(client) for _ in range(21)]
    assert [reply.status_code for reply in replies[-2:]] == [302, 429]
    assert 'value="Club night"' in replies[-1].text
    assert organising.NEW_TOURNAMENTS.too_many in replies[-1].text


@pytest.mark.parametrize(
    "longer", [{"round_count": 6}, {"table_size": 6}, {"target": "50000"}, {"dice": "pad"}]
)
def test_the_estimate_follows_the_choices(longer):
    assert minutes(**longer) > minutes()


def test_the_estimate_passes_over_what_is_half_typed():
    assert minutes(round_count="many", opening="x") == minutes()


@pytest.mark.parametrize("seats", [2, 5])
def test_the_estimate_fits_games_between_bots(seats):
    rules, tables = replace(SHORT_GAME, target=2000), 30 // seats
    turns, moves = [], 0
    for number in range(4 * tables):
        game, dice = start(rules, seats, 0).game, FairDice(number.to_bytes(32), [])
        while game.turn:
            game, moves = apply(game, steady_move(game, game.turn), dice).game, moves + 1
        turns.append(game.standings[0].turns)
    slowest = mean(max(turns[at : at + tables]) for at in range(0, len(turns), tables))
    assert outline.turns_at_slowest_table(rules, seats) == pytest.approx(slowest, rel=0.25)
    assert moves / sum(turns) / seats == pytest.approx(outline.MOVES_A_TURN, rel=0.15)
