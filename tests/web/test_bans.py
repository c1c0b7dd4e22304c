import pytest
from django.contrib.auth import get_user
from django.test import Client

from farkelsite.accounts.bans import NOTICE
from farkelsite.accounts.models import Player, Token
from games.players.account_changes import set_banned
from games.players.sweep import sweep
from games.tables.edits.handover import link_token
from tests.support.accounts import PASSWORD, accounts, log_in, sign_up
from tests.support.direct import Direct, guests, tables

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["guest", "account"])
def pest(request, client):
    """Banned while logged in on `client`."""
    [player] = guests("Pest") if request.param == "guest" else accounts("Pest", password=PASSWORD)
    client.force_login(player)
    set_banned(tables(), player, True)
    return player


def can_come_back(browser):
    browser.post("/you", {"name": "Pest"})
    return get_user(browser).is_authenticated


def test_no_way_in_makes_a_new_player_in_a_banned_browser_and_each_says_why(client, pest):
    [host] = guests("Ada")
    table = Direct.seated(host)
    here, name = f"/t/{table.code}", {"name": "Someone else"}
    for path, fields in [
        ("/", name | {"way": "computer"}),
        ("/new", name | {"max_seats": 4}),
        (here, name),
        (here, name | {"only_name": ""}),
        (f"{here}/claim", {"seat_id": table.state.seats[0].pk}),
        (f"{here}/continue/{link_token(table.state, host)}", {"go": ""}),
    ]:
        assert client.post(path, fields, follow=True).text.count(NOTICE) == 1, path
    assert NOTICE in sign_up(client, "Someone else").text
    refused = client.post("/api/guests", name, content_type="application/json")
    assert (refused.status_code, refused.json()["code"]) == (403, "banned")
    assert set(Player.objects.all()) == {pest, host}


def test_a_banned_browser_is_told_once_on_each_page(client, pest):
    assert client.get("/rules").text.count(NOTICE) == 1
    assert NOTICE not in Client().get("/rules").text


def test_the_ban_outlasts_logging_out_someone_elses_log_in_and_the_sweep(client, pest, clock):
    client.post("/accounts/logout")
    assert not can_come_back(client)
    [sister] = accounts("Sister", password=PASSWORD)
    log_in(client, "Sister")
    assert client.post("/", {"way": "computer"}).status_code == 302
    assert get_user(client) == sister
    client.post("/accounts/logout")
    clock.pass_by(60 * 24 * 3600)
    sweep.run(tables())
    assert not can_come_back(client)
    set_banned(tables(), pest, False)
    assert can_come_back(client)


def test_the_same_name_from_the_same_address_is_welcome_in_another_browser(pest):
    assert can_come_back(Client())


def test_an_account_hears_of_its_ban_only_with_its_present_password_or_a_token(client):
    [ada] = accounts("Ada", password="an older one")
    client.force_login(ada)
    ada.set_password(PASSWORD)
    ada.save()
    bearer = {"Authorization": f"Bearer {Token.objects.issue(ada)}"}
    set_banned(tables(), ada, True)
    assert "banned" not in log_in(client, "Ada", "an older one").text + client.get("/").text
    assert "has been banned" in log_in(client, "ada").text
    # It may be a friend's phone.
    assert can_come_back(client)
    refused = Client().post("/api/tables", headers=bearer).json()
    assert (refused["code"], "banned" in refused["message"]) == ("bad_token", True)
