"""A form that is sent again, as after a reply that was lost or slow."""

import re
import uuid
from datetime import date

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from farkelsite.accounts.models import Player, Token
from games.models import Table
from tests.support.accounts import PASSWORD, accounts
from tests.support.direct import Direct, guests

pytestmark = pytest.mark.django_db


def form(**fields):
    return fields | {"form_id": uuid.uuid4().hex}


def rows():
    return [model.objects.count() for model in (Player, Table, Token)]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/", {"name": "Ben", "way": "computer"}),
        ("/new", {"name": "Ben", "max_seats": 4}),
        ("/t/{code}", {"name": "Ben"}),
        ("/accounts/signup", {"username": "Ben", "password1": PASSWORD, "password2": PASSWORD}),
    ],
)
def test_a_newcomer_who_never_got_the_first_reply_is_still_one_person(client, path, fields):
    path, fields = path.format(code=Direct.seated(*guests("Ada")).code), form(**fields)
    lost = Client().post(path, fields)
    before = rows()
    assert client.post(path, fields).url == lost.url
    assert (rows(), get_user(client)) == (before, Player.objects.get(name="Ben"))


def test_a_token_is_made_once_and_still_shown(client):
    [ada] = accounts("Ada")
    client.force_login(ada)
    client.post("/accounts/tokens", fields := form())
    del client.cookies["new_token"]
    page = client.post("/accounts/tokens", fields, follow=True)
    assert Token.objects.owner_of(re.search("<code>(.+)</code>", page.text)[1]) == ada
    assert Token.objects.count() == 1


def test_another_choice_or_another_showing_of_the_page_is_no_repeat(client):
    fields = form(name="Ben", way="computer")
    for sent in (fields, fields | {"level": "easy"}, fields | form()):
        client.post("/", sent)
    assert Table.objects.count() == 3


def test_another_site_cannot_plant_a_log_in_by_repeating_its_own():
    accounts("Ada", password=PASSWORD)
    fields = form(username="Ada", password=PASSWORD)
    assert "sessionid" in Client().post("/accounts/login", fields).cookies
    refused = Client(enforce_csrf_checks=True).post("/accounts/login", fields)
    assert (refused.status_code, "sessionid" in refused.cookies) == (403, False)


def pages(patterns, arguments=()):
    """The name of each of the site's own pages, with the names of its arguments."""
    for each in patterns:
        names = (*arguments, *each.pattern.regex.groupindex)
        if not isinstance(each, URLResolver):
            yield from [(each.name, names)] if each.name else []
        elif not each.namespace:
            yield from pages(each.url_patterns, names)


@pytest.mark.slow
def test_no_page_refuses_the_get_that_follows_a_log_in(client):
    [ada] = accounts("Ada")
    client.force_login(ada)
    values = {"code": Direct.seated(ada).code, "player_id": ada.pk, "day": date(2026, 1, 1)}
    paths = [
        reverse(page, kwargs={name: values.get(name, 1) for name in names})
        for page, names in pages(get_resolver().url_patterns)
    ]
    assert "/accounts/tokens/1/revoke" in paths
    paths.append("/admin/logout/")
    assert [path for path in paths if client.get(path).status_code == 405] == []
    assert get_user(client) == ada
