"""A crowd is let through a few at a time, and whoever can't be is told when to come back."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import Argon2PasswordHasher

from farkelsite.accounts import hashing
from farkelsite.accounts.models import Player
from farkelsite.http import admission, lines
from farkelsite.http.admission import Entrance, step_aside
from farkelsite.http.lines import Busy, Line
from farkelsite.settings import PASSWORD_HASHERS
from games.api import advising
from games.tables.output import records
from tests.support.accounts import PASSWORD, sign_up
from tests.support.direct import Direct
from tests.support.waiting import PATIENCE, until
from tests.web.test_advice import ask


class Doorway:
    """Requests that stay in progress until they are told to end."""

    def __init__(self, **bounds):
        self.entrance, self.inside, self.may_end = (
            Entrance(self._page, **bounds),
            [],
            asyncio.Event(),
        )

    async def _page(self, scope, _, send):
        self.inside.append(scope["path"])
        if scope["path"] == "/aside":
            step_aside()
        await self.may_end.wait()
        await send({"status": 200, "headers": []})

    async def get(self, path):
        sent = asyncio.Queue()
        await self.entrance({"path": path, "headers": []}, None, sent.put)
        head = await sent.get()
        return head["status"], dict(head["headers"]).get(b"Retry-After")


def test_requests_past_the_first_few_wait_and_those_past_the_line_are_turned_away():
    async def crowd():
        door = Doorway(at_once=2, most=3)
        requests = [asyncio.create_task(door.get(f"/{n}")) for n in range(4)]
        assert (await requests[3], door.inside) == ((503, b"5"), ["/0", "/1"])
        door.may_end.set()
        assert await asyncio.gather(*requests[:3]) == [(200, None)] * 3
        assert await door.get("/after") == (200, None)

    asyncio.run(crowd())


def test_a_wait_at_the_entrance_has_an_end_and_a_request_in_another_line_holds_no_place(
    monkeypatch,
):
    monkeypatch.setattr(admission, "_PATIENCE_SECONDS", 0.5)

    async def crowd():
        door = Doorway(at_once=1, most=9)
        served = [asyncio.create_task(door.get(path)) for path in ("/aside", "/next")]
        await asyncio.sleep(0)
        assert (await door.get("/third"), door.inside) == ((503, b"5"), ["/aside", "/next"])
        door.may_end.set()
        await asyncio.gather(*served)

    asyncio.run(crowd())


@contextmanager
def turn_held(line):
    held, done = threading.Event(), threading.Event()

    def hold():
        with line.turn():
            held.set()
            done.wait(PATIENCE)

    with ThreadPoolExecutor() as pool:
        pool.submit(hold)
        held.wait(PATIENCE)
        try:
            yield
        finally:
            done.set()


@pytest.mark.parametrize("bounds", [(1, PATIENCE), (2, 0.01)], ids=["full", "not moving"])
def test_a_line_refuses_when_it_is_full_or_has_not_moved(db, bounds):
    line = Line(at_once=1, most=bounds[0], patience_seconds=bounds[1])
    with turn_held(line), pytest.raises(Busy), line.turn():
        pass
    with line.turn():
        pass


def test_only_two_passwords_are_hashed_at_once(monkeypatch):
    running, go = [], threading.Event()

    def encode(*_):
        running.append(1)
        go.wait(PATIENCE)

    monkeypatch.setattr(Argon2PasswordHasher, "encode", encode)
    with ThreadPoolExecutor(70) as pool:
        hashes = [pool.submit(hashing.QueuedArgon2().encode, PASSWORD, "salt") for _ in range(70)]
        until(lambda: sum(each.done() for each in hashes) == 6 and len(running) >= 2)
        at_once = len(running)
        go.set()
    assert (at_once, len(running)) == (2, 64)
    assert sum(isinstance(each.exception(), Busy) for each in hashes) == 6


def full_line():
    return Line(at_once=1, most=0, patience_seconds=0)


def test_a_form_that_is_turned_away_comes_back_as_typed_and_counts_for_nothing(
    db, client, settings, monkeypatch
):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    log_in = {"username": "Ada", "password": PASSWORD}
    with monkeypatch.context() as crowded:
        crowded.setattr(hashing, "HASHING", full_line())
        page = sign_up(client, "Ada")
    assert (page.status_code, page["Retry-After"], 'value="Ada"' in page.text) == (503, "5", True)
    assert not Player.objects.exists()
    sign_up(client, "Ada")
    client.post("/accounts/logout")
    with monkeypatch.context() as crowded:
        crowded.setattr(hashing, "HASHING", full_line())
        tries = range(settings.AXES_FAILURE_LIMIT + 1)
        assert {client.post("/accounts/login", log_in).status_code for _ in tries} == {503}
    client.post("/accounts/login", log_in)
    assert get_user(client).username == "Ada"


def test_a_released_hash_is_kept_so_that_other_devices_stay_logged_in():
    hasher, old = (
        hashing.QueuedArgon2(),
        Argon2PasswordHasher().encode(PASSWORD, "saltsaltsalt" * 2),
    )
    assert (hasher.verify(PASSWORD, old), hasher.must_update(old)) == (True, False)


@pytest.mark.parametrize(
    "path", ["/api/tables/{}/record", "/t/{}/record.json", "/t/{}/scores.csv", "/t/{}/review"]
)
def test_only_a_long_game_waits_in_line(client, abc, monkeypatch, path):
    table = Direct.seated(*abc[:2]).start()
    table.finish_turn()
    table.do(abc[0], "resign")
    monkeypatch.setattr(lines, "LONG_REPLIES", full_line())
    assert client.get(path.format(table.code)).status_code == 200
    monkeypatch.setattr(records, "_MANY_EVENTS", 1)
    assert client.get(path.format(table.code))["Retry-After"] == "5"
    monkeypatch.setattr(lines, "LONG_REPLIES", Line(at_once=1, most=1, patience_seconds=0))
    assert [client.get(path.format(table.code)).status_code for _ in "12"] == [200, 200]


def test_a_program_is_told_that_the_site_is_busy(client, monkeypatch):
    monkeypatch.setattr(advising, "THINKING", full_line())
    reply = ask(client)
    assert (reply.status_code, reply["Retry-After"], reply.json()["code"]) == (
        503,
        "5",
        "unavailable",
    )
