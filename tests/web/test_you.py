"""The page behind the last tab."""

import re

import pytest

from farkelsite.accounts.models import Player
from tests.support.accounts import accounts
from tests.support.computer import against

pytestmark = pytest.mark.django_db


def test_a_guest_changes_their_name_and_stays_the_same_player(client):
    assert client.post("/you", {"name": "Ada"}).url == "/you"
    assert client.post("/you", {"name": "  Ада "}).url == "/you"
    assert [player.name for player in Player.objects.all()] == ["Ада"]


def test_a_name_that_is_refused_changes_nothing_and_is_kept_in_the_form(client):
    client.post("/you", {"name": "Ada"})
    page = client.post("/you", {"name": "B" * 25}).text
    assert 'aria-invalid="true"' in page
    assert "B" * 25 in page
    assert Player.objects.get().name == "Ada"


def test_an_account_keeps_its_name(client):
    [dev] = accounts("Dev")
    client.force_login(dev)
    assert 'name="name"' not in client.get("/you").text
    client.post("/you", {"name": "Other"})
    assert Player.objects.get().name == "Dev"


def test_logging_in_from_the_tabs_leads_back_to_the_page(client):
    assert 'href="/accounts/login?next=/rules%3Fpreset%3Dzilch"' in (
        client.get("/rules?preset=zilch").text
    )
    assert 'href="/accounts/login?next=/rules"' in client.get("/accounts/signup?next=/rules").text


def test_ones_own_profile_is_under_this_tab_and_a_review_or_anothers_under_play(clock, client):
    dev, eve = accounts("Dev", "Eve")
    client.force_login(dev)
    review = f"/t/{against('easy', dev, won=False).code}/review"
    current = [
        re.findall(r'aria-current="true"><svg.+?<span>(\w+)', client.get(path).text)
        for path in (dev.get_absolute_url(), eve.get_absolute_url(), review)
    ]
    assert current == [["You"], ["Play"], ["Play"]]
