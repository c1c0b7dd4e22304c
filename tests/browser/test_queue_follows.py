import re

import pytest
from playwright.sync_api import expect

from tests.support.accounts import Member
from tests.support.scenes.pages import borrow_session
from tests.support.site import Site
from tests.support.visitor import PHONE
from tests.support.waiting import until

PRESENT = "SELECT 1 FROM games_ticket WHERE present_until > ?"


# Of its own, so that nobody else is in the queue or has a game to watch.
@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("queue")) as site:
        yield site


@pytest.fixture
def site(own_site):
    own_site.backstage.sql("DELETE FROM games_ticket")
    return own_site


def join_queue(visitor):
    visitor.go("/").press("Play now")
    expect(visitor["#searching"]).to_be_visible()
    visitor.page.wait_for_function("() => localStorage['farkel.queue'] === '2'")


@pytest.fixture
def ada(site, visitor):
    """An account, on a phone, in the queue."""
    ada = visitor(site, PHONE)
    ada.member = Member(site).sign_up("Ada")
    borrow_session(ada, ada.member)
    join_queue(ada)
    return ada


def answer(visitor, label):
    visitor["#incoming-call"].get_by_role("button", name=label).click()


def match_for(site, visitor):
    """Ben's lobby socket, and the code of the match that he has just made."""
    ben = site.guest("Ben")
    (lobby := ben.lobby()).do("queue", players=2)
    expect(visitor["#incoming-call"]).to_contain_text("Your match is ready")
    lobby.guest = ben
    return lobby, lobby.next("matched")["code"]


def test_a_match_is_told_on_every_page_over_its_one_socket(site, ada):
    over, _ = site.started("Cleo", "Dev")
    over.do("resign")
    live, _ = site.started("Eve", "Fay", public=True)
    sockets = []
    ada.page.on("websocket", lambda socket: sockets.append(socket))
    pages = ["/rules", "/watch", f"/t/{live.code}", f"/t/{over.code}/review", "/accounts/settings"]
    for path in [*pages, f"/players/{ada.member.name}"]:
        sockets.clear()
        ada.go(path)
        ben, _ = match_for(site, ada)
        ben.do("unqueue")
        expect(ada["#toasts"]).to_contain_text("You’re first in the queue")
        expect(ada["#incoming-call"]).to_be_hidden()
        assert len(sockets) == 1, path
    live.do("resign")

    ada["#leave-queue"].click()
    expect(ada["#still-queued"]).to_be_hidden()
    sockets.clear()
    ada.go("/rules")
    assert (sockets, ada["#incoming-call"].is_visible()) == ([], False)


def test_the_prompt_counts_down_above_a_panel_and_a_missed_match_is_owned_up_to(site, ada):
    ada.visit(site.seated("Cleo")[0].code)
    _, code = match_for(site, ada)
    # A click fails on what is covered.
    ada["#open-menu"].click()
    ada["#menu [data-close]"].click()
    ada[".bar [data-open=scoring]"].click()
    timer = ada["#incoming-call [role=timer]"]
    expect(timer).to_have_text(re.compile(r"^\d+ s to answer$"))
    expect(timer).not_to_have_text(timer.inner_text())
    site.backstage.wait(code, 20)
    expect(ada["#incoming-call"]).to_contain_text("no longer in the queue")
    expect(ada["#incoming-call"]).to_contain_text("Your match went unanswered")

    answer(ada, "Rejoin")
    ben, code = match_for(site, ada)
    answer(ada, "Play")
    expect(ada["#room-title"]).to_have_text("You have a match")
    table = ben.guest.join(code).until(lambda table: table["turn"])
    expect(ada["#play"]).to_be_visible()
    expect(ada["#incoming-call"]).to_be_hidden()
    table.do("resign")


def test_a_place_outlasts_a_tunnel_and_its_loss_is_told_on_the_next_page(site, ada):
    def be_gone_for(seconds):
        ada.page.goto("about:blank")
        until(lambda: not site.backstage.sql(PRESENT, site.backstage.moment(0)), "Ada to be gone")
        long_ago = site.backstage.moment(seconds)
        site.backstage.sql("UPDATE games_ticket SET present_until = ?", long_ago)
        ada.go("/rules")

    be_gone_for(60)
    until(lambda: site.backstage.sql(PRESENT, site.backstage.moment(0)), "Ada to be back")
    expect(ada["#still-queued"]).to_be_visible()
    be_gone_for(121)
    expect(ada["#incoming-call"]).to_contain_text("You’re no longer in the queue")
    expect(ada["#still-queued"]).to_be_hidden()
    expect(ada.go("/")["#incoming-call"]).to_contain_text("You’re no longer in the queue")
    answer(ada, "OK")
    assert ada.page.evaluate("localStorage['farkel.queue']") == "0"


def test_a_lost_place_is_old_news_after_a_while_or_at_a_table(site, visitor):
    ada = visitor(site, PHONE)
    ada.page.clock.install()
    [ben] = site.seated("Ben")
    ada.go("/rules")
    for move_on in (lambda: ada.page.clock.fast_forward(30_000), lambda: ada.sit(ben.code, "Ada")):
        ada.page.evaluate("localStorage['farkel.queue'] = 2")
        expect(ada.go("/rules")["#incoming-call button"]).to_have_text(["OK", "Rejoin"])
        move_on()
        expect(ada["#incoming-call"]).to_be_hidden()
        assert ada.page.evaluate("localStorage['farkel.queue']") == "0"


def test_another_tab_follows_the_queue_and_says_when_the_match_has_begun(site, ada):
    ada.press("Cancel")
    expect(ada["#searching"]).to_be_hidden()
    reading = ada.new_tab()
    reading.goto(site.url("/rules"))
    join_queue(ada)
    expect(reading.locator("#still-queued")).to_be_visible()
    ada.page = reading
    ben, code = match_for(site, ada)
    table = ben.guest.join(code).until(lambda table: table["turn"])
    expect(ada["#table-call"]).to_contain_text(re.compile("Your game is on|Your turn"))
    expect(ada["#incoming-call"]).to_be_hidden()
    ada.press("Go there")
    expect(ada["#play"]).to_be_visible()
    table.do("resign")


def test_rejoin_is_refused_to_someone_who_is_playing_their_match_on_another_device(site, ada):
    ada.go("/rules")
    ben, code = match_for(site, ada)
    ada.page.goto("about:blank")
    ada.member.socket(f"/ws/tables/{code}")
    table = ben.guest.join(code).until(lambda table: table["turn"])
    answer(ada.go("/rules"), "Rejoin")
    expect(ada["#toasts"]).to_contain_text("still in a match")
    assert site.backstage.sql(PRESENT, site.backstage.moment(0)) == []
    assert ada.page.evaluate("localStorage['farkel.queue']") == "0"
    table.do("resign")


def test_rejoining_after_a_log_out_leads_to_the_log_in_and_back(ada):
    ada.go("/accounts/settings").press("Log out")
    ada.go("/rules")
    answer(ada, "Rejoin")
    expect(ada["#incoming-call"]).to_contain_text("You’re logged out")
    answer(ada, "Log in")
    expect(ada.page).to_have_url(re.compile(r"/accounts/login\?next=%2Frules$"))
