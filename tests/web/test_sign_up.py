import pytest
from django.contrib.auth import get_user

from tests.support.direct import Direct, guests

pytestmark = pytest.mark.django_db

PASSWORD = "six ivory dice"


def sign_up(client, username, again=PASSWORD):
    fields = {"username": username, "password1": PASSWORD, "password2": again}
    return client.post("/accounts/signup", fields)


def test_sign_up_log_out_and_log_in_in_another_case(client):
    sign_up(client, "Éloïse")
    player = get_user(client)
    client.post("/accounts/logout")
    assert get_user(client).is_anonymous
    client.post("/accounts/login", {"username": " éLOÏSE ", "password": "wrong"})
    assert get_user(client).is_anonymous
    client.post("/accounts/login", {"username": " éLOÏSE ", "password": PASSWORD})
    assert get_user(client) == player


def test_a_guest_who_signs_up_keeps_their_seat(client):
    table = Direct.seated(*guests("Ada"))
    client.post(f"/t/{table.code}", {"name": "Ben"})
    sign_up(client, "Ben", again="a slip")
    assert get_user(client).is_guest
    sign_up(client, "Ben")
    assert not get_user(client).is_guest
    assert table.state.seat_of(get_user(client))


def test_a_username_is_taken_in_every_case(client):
    sign_up(client, "Ada")
    client.post("/accounts/logout")
    assert "That username is taken" in sign_up(client, "ADA").text
