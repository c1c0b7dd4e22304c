import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.site import Site
from tests.support.tournament import TELEVISION, Tournament, connected
from tests.support.visitor import PHONE
from tests.support.waiting import until


@pytest.fixture
def own_site(tmp_path):
    """Its breaks last three seconds."""
    with Site(tmp_path, FARKEL_PACE="0.1") as site:
        yield site


def arrive(event, number, phones):
    """Waits until the phones have found their tables. Returns the programs' sockets."""
    tables = event.until(lambda now: now["round"] == number)["tables"]
    sockets = [socket for code in tables for socket in event.programs_at(code)]
    for name, phone in phones.items():
        expect(phone.page).to_have_url(event.site.url(f"/t/{event.row(name)['table']}"))
        phone.live()
    return sockets


def play(event, code, sockets, phones):
    programs = {socket.guest.name: socket for socket in sockets}
    until(lambda: event.site.table(code)["status"] != "waiting", "the start")
    while (table := event.site.table(code))["turn"]:
        name, version = table["seats"][table["turn"]["seat"]]["name"], table["version"]
        if name in phones:
            phones[name].reach(version).move(table["turn"])
        elif name in programs:
            programs[name].reach(version).move()
        else:
            until(lambda v=version: event.site.table(code)["version"] > v, "the stand-in")


def test_thirteen_play_from_link_to_podium_with_a_no_show_a_latecomer_and_a_crash(
    own_site, visitor
):
    site = own_site
    ada, cleo, lou = (visitor(site, PHONE, reduced_motion="reduce") for _ in range(3))
    ada.go("/tournaments/new?ending=rounds&rounds=1&opening=0")
    ada.page.get_by_label("Name of the tournament").fill("Club night")
    ada.page.get_by_label("I’m playing too").check()
    ada.page.get_by_label("Your name").fill("Ada")
    ada["#more > summary"].click()
    ada.page.get_by_label("Time to decide").select_option("120")
    ada.press("Create the tournament")
    event = Tournament.of(site, ada).enter(*(f"Program {n}" for n in range(10)))
    assert ada["#event-link"].text_content().endswith(event.path)
    screen = connected(visitor(site, TELEVISION).go(event.path))
    event.join(cleo, "Cleo").page.goto("about:blank")
    expect(screen["#standings-title"]).to_have_text("12 players")
    expect(screen[".event-qr svg"]).to_be_in_viewport(ratio=1)

    ada.press("Start the tournament")
    sockets = arrive(event, 1, {"Ada": ada})
    site.backstage.wait(event.row("Cleo")["table"], 20)
    expect(screen["#tables .away .name"]).to_have_text("Cleo")
    event.join(lou, "Lou")
    expect(lou["#my-news"]).to_contain_text("play from the next round")
    for code in event.now["tables"]:
        play(event, code, sockets, {"Ada": ada})

    phones = {"Ada": ada, "Lou": lou}
    sockets = arrive(event, 2, phones)
    first, *others = event.now["tables"]
    play(event, first, sockets, phones)
    site.servers[0].kill()
    expect(screen["#offline"]).to_be_visible()
    site.servers[0].start()
    connected(cleo.go(event.path))
    assert (event.row("Cleo")["state"], event.row("Cleo")["table"]) == ("absent", None)
    cleo.press("I’m back")
    expect(cleo["#my-news"]).to_contain_text("play from the next round")
    sockets = [socket for code in others for socket in event.programs_at(code)]
    for code in others:
        play(event, code, sockets, phones)

    phones["Cleo"] = cleo
    sockets = arrive(event, 3, phones)
    expect(screen["#stage"]).to_have_text("Round 3 of 3")
    for code in event.now["tables"]:
        play(event, code, sockets, phones)

    standings = event.until(lambda now: now["status"] == "finished")["standings"]
    names = [row["name"] for row in standings]
    assert len(names) == 13
    # Three tables, three and four, each of which shares out half a point a player, less Cleo's.
    assert 17.5 <= round(sum(row["points"] for row in standings), 6) <= 18.5
    for each in (screen, ada, cleo, lou):
        expect(each["#podium [data-place='1']"]).to_contain_text(names[0])
        expect(each["#standings .name"]).to_have_text(names)
        expect(each["#games a"]).to_have_count(10)
        # The crash comes as a game ends, when its players' pages are asking for its story.
        each.errors[:] = [e for e in each.errors if not re.search("ERR_(CONNECTION|EMPTY)", e)]
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Download as CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    rounds = {row["player"]: [row[f"round_{n}"] for n in (1, 2, 3)] for row in rows}
    assert list(rounds) == names
    assert (rounds["Cleo"][:2], rounds["Lou"][0]) == (["0.0", ""], "")
