"""Whom a review speaks to, and what a link to it shows."""

import html
import re

import pytest

from games.engine import Rules
from tests.support.direct import Direct, guests
from tests.web.test_review import SHORT, analysis

pytestmark = pytest.mark.django_db


def read_by(client, player, table):
    client.logout()
    if player:
        client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    page = client.get(f"/t/{table.code}/review")
    return page.context["game"]["subject"], analysis(client, table).json()


def called_you(review):
    said = (f"{seat['summary']} {seat['habit']}" for seat in review["seats"])
    return [seat for seat, words in enumerate(said) if re.search(r"(?i)\byour?\b", words)]


def test_only_the_reader_is_you_and_a_watcher_reads_about_the_person(client, clock, abc):
    ada, ben, _ = abc
    table = Direct.seated(ada, rules=SHORT)
    table.do(ada, "add_bot", level="expert")
    table.start()
    while table.turn:
        clock.run_for(10) if table.state.mover.bot else table.move()
    assert table.state.game.winner == 1

    subject, own = read_by(client, ada, table)
    assert (subject, called_you(own), own["can_try_again"]) == (0, [0], True)
    assert own["seats"][1]["habit"].startswith("\u2068Expert Bot\u2069 got all")
    for watcher in (ben, None):
        subject, theirs = read_by(client, watcher, table)
        assert (subject, called_you(theirs), theirs["can_try_again"]) == (0, [], False)
        assert theirs["seats"][0]["habit"] == own["seats"][0]["habit"].replace(
            "You", "\u2068Ada\u2069"
        )
    assert "point" not in str(own)


def test_on_a_shared_device_everyone_is_named(client, abc):
    table = Direct.seated(abc[0], rules=SHORT)
    table.do(abc[0], "add_local", name="Gran")
    subject, review = read_by(client, abc[0], table.start().play_out())
    assert (subject, called_you(review), review["can_try_again"]) == (0, [], True)


def test_a_resignation_is_neither_luck_nor_skill_and_leaves_nothing_to_try_again(client, abc):
    table = Direct.seated(*abc[:2]).start()
    table.do(abc[1], "resign")
    subject, review = read_by(client, abc[1], table)
    assert (subject, review["luck_share"], review["can_try_again"]) == (1, None, False)
    assert "Ada</bdi> won</h1>" in client.get(f"/t/{table.code}/review").text
    read_by(client, abc[0], table)
    assert "<h1>You won</h1>" in client.get(f"/t/{table.code}/review").text


def preview(client, path):
    page = client.get(path).text
    found = (re.search(f'"og:{part}" content="(.*?)">', page) for part in ("title", "description"))
    return tuple(html.unescape(each[1]) for each in found)


@pytest.mark.parametrize("part", ["", "/review"])
def test_a_links_preview_gives_the_names_and_scores(client, part):
    players = guests('"><b>Ada &amp;', "Ben", "Cleo")
    table = Direct.seated(*players, rules=SHORT).start()
    table.do(players[2], "resign")
    first, second, _ = sorted(table.play_out().snapshot["seats"], key=lambda seat: seat["place"])
    assert preview(client, f"/t/{table.code}{part}") == (
        f"{first['name']} won at Farkel",
        f"{first['name']}: {first['score']:,} · {second['name']}: {second['score']:,}"
        " · Cleo: 0 (resigned)",
    )

    alone = Direct.seated(players[1], max_seats=1, rules=Rules(ending="rounds")).start().play_out()
    score = alone.snapshot["seats"][0]["score"]
    assert preview(client, f"/t/{alone.code}{part}")[0] == f"Ben scored {score:,} at Farkel"

    ended = Direct.seated(*players[1:]).start()
    ended.do(players[1], "end")
    no_winner = ("A game of Farkel with no winner", "Ben: 0 · Cleo: 0")
    assert preview(client, f"/t/{ended.code}{part}") == no_winner
