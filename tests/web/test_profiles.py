import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Rating, Result
from games.models.rating import Tier
from games.web.profiles import leaderboard
from tests.support.accounts import accounts, beat, quick_game
from tests.support.direct import Direct, guests, run_jobs

pytestmark = pytest.mark.django_db


def reviews_on(page):
    return re.findall(r"/t/(\w+)/review", page.text)


@pytest.mark.parametrize("name", ["Éloïse", "a b?c#d%", "<b>x&y", "李 小龙"])
def test_a_profile_is_found_by_its_name_in_any_case_and_by_its_id(client, name):
    [player] = accounts(name)
    address = client.get(f"/players/{player.pk}").url
    player.username = name.upper()
    for page in (client.get(address), client.get(player.get_absolute_url())):
        assert (page.context["player"], "<b>x" in page.text) == (player, False)


def test_guests_and_unknown_names_have_no_profile(client):
    [guest] = guests("Ada")
    for name in ("Ada", guest.pk, "%00"):
        assert client.get(f"/players/{name}").status_code == 404


def test_a_private_tables_code_is_shown_only_to_its_players(client):
    [ada], (ben, cleo) = accounts("Ada"), guests("Ben", "Cleo")
    over, live = Direct.seated(ada, ben).start(), Direct.seated(ada, ben).start()
    over.do(ben, "resign")
    client.force_login(cleo)
    page = client.get("/players/Ada").text
    assert "A private game" in page
    assert not re.search(f"{over.code}|{live.code}|Ben|Watch now", page)
    client.force_login(ben)
    assert reviews_on(client.get("/players/Ada")) == [over.code]


def test_watch_now_leads_to_a_live_public_game(client, process):
    ada, ben, cleo = accounts("Ada", "Ben", "Cleo")
    table = quick_game(ada, ben)
    process.sockets.presence.enter(table.code, str(ada.pk))
    assert f'href="/t/{table.code}">Watch now' in client.get("/players/Ada").text
    assert not any("Watch now" in client.get(p.get_absolute_url()).text for p in (ben, cleo))


def test_history_is_paged_newest_first_beside_the_chart_and_head_to_head(client, monkeypatch):
    monkeypatch.setattr("games.web.profiles.history.GAMES_A_PAGE", 2)
    ada, ben = accounts("Ada", "Ben")
    codes = [beat(*players).code for players in [(ada, ben), (ada, ben), (ben, ada)]]
    client.force_login(ben)
    page = client.get("/players/Ada?page=nonsense")
    assert reviews_on(page) + reviews_on(client.get("/players/Ada?page=2")) == codes[::-1]
    assert (page.context["rivalry"].ahead, page.context["rivalry"].behind) == (1, 2)
    start, first, second, third = page.context["rating_chart"].values
    assert start < first < second > third == ada.rating.shown
    assert f"From 1500 to {third} over the last 3 rated games" in page.text


def test_the_error_rate_is_charted_by_runs_of_games_with_no_more_queries(client, monkeypatch):
    monkeypatch.setattr("games.web.profiles.chart._MOST_RUNS", 2)
    ada, ben = accounts("Ada", "Ben")
    counts = []
    for games in (1, 3):
        assert "Error rate over time" not in client.get("/players/Ada").text
        for _ in range(games):
            beat(ada, ben)
        run_jobs()
        with CaptureQueriesContext(connection) as queries:
            client.get("/players/Ada")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    results = Result.objects.filter(player=ada).order_by("ended_at")
    figures = [(10, 0.2), (30, 0.08), (20, 0.03), (20, 0.01)]
    for result, (decisions, errors) in zip(list(results), figures, strict=True):
        results.filter(pk=result.pk).update(decisions=decisions, errors=errors)
    page = client.get("/players/Ada").text
    assert "From 0.70% to 0.10% over the last 4 reviewed games" in page
    assert '<polyline points="0.0,12.5 100.0,87.5"/>' in page


def test_the_leaderboard_is_paged_with_settled_ratings_first_and_my_place(client, monkeypatch):
    monkeypatch.setattr(leaderboard, "PLAYERS_A_PAGE", 2)
    standings = [(1400, 10), (1700, 9), (1600, 30), (1400, 10), (1450, 1)]
    for player, (mu, games) in zip(players := accounts(*"ABCDE"), standings, strict=True):
        tier = Tier.SETTLED if games >= 10 else Tier.PROVISIONAL
        Rating.objects.create(player=player, mu=mu, games=games, tier=tier)
    rows = [row for n in (1, 2, 3) for row in client.get(f"/leaderboard?page={n}").context["rows"]]
    assert [rating.shown for _, rating in rows] == [1600, 1400, 1400, 1700, 1450]
    assert all(leaderboard.place_of(rating) == place for place, rating in rows)
    client.force_login(players[1])
    assert '<a href="?page=2#me">4th of 5</a>' in client.get("/leaderboard").text
    for name in "ABCDE":
        path, row = re.search(
            r'"(/leaderboard\?.+?)#(.+?)"', client.get(f"/players/{name}").text
        ).groups()
        assert re.search(f'(?s)<tr id="{row}".+?/players/(.)', client.get(path).text)[1] == name


@pytest.mark.parametrize(("path", "most"), [("/", 24), ("/players/Ada", 15), ("/leaderboard", 12)])
def test_a_page_makes_as_many_queries_with_many_games_as_with_few(client, path, most):
    ada, ben = accounts("Ada", "Ben")
    client.force_login(ben)
    counts = []
    for names in ("C", "DEFGHIJ"):
        for other in accounts(*names):
            beat(ada, ben, other)
            quick_game(ada, ben, other)
            Direct.seated(other, ben, public=True)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] <= most
