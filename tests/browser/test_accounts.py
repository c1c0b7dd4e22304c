import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, unique
from tests.support.site import http
from tests.support.visitor import PHONE
from tests.support.waiting import until


def test_a_guest_finishes_a_game_signs_up_and_finds_it_on_their_profile(laptop, visitor):
    ben = laptop.guest("Ben")
    ben = ben.join(ben.open_table(rules={"target": 1000})["code"])
    ada = visitor(laptop, PHONE, reduced_motion="reduce")
    ada.hurry()
    ada.sit(ben.code, "Ada")
    laptop.fix_dice(ben.code, browsers=[1])
    ben.do("start")
    while turn := ben.table["turn"]:
        ben.reach(
            ben.move() if ben.is_mover() else ada.reach(ben.table["version"]).move(turn).version
        )
    expect(ada["#verdict"]).to_be_visible()

    page, name = ada.go("/leaderboard").page, unique("Ada")
    page.get_by_role("link", name="Sign up").click()
    expect(page.get_by_label("Username")).to_have_value("Ada")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    ada.press("Sign up")
    expect(page).to_have_url(re.compile("/leaderboard$"))
    page.get_by_role("link", name="You", exact=True).click()
    page.get_by_role("link", name="Profile").click()

    won, score = ben.table["winner"] == 1, ben.table["seats"][1]["score"]
    expect(ada["h1"]).to_have_text(name)
    expect(ada["#games"]).to_have_text("1")
    game = ada[f"#history a[href='/t/{ben.code}/review']"]
    expect(game).to_contain_text(
        re.compile(rf"{'Won' if won else 'Lost'}\s+Ben.+\s{score:,} ", re.S)
    )
    if any(event["type"] == "banked" and event["seat"] == 1 for event in ben.events):
        until(lambda: page.reload() and "%" in ada["#error-rate"].inner_text(), "the error rate")


def test_a_token_is_made_once_and_dates_are_the_readers_own(laptop, visitor):
    ada, name = visitor(laptop, PHONE, timezone_id="America/Los_Angeles"), unique("Ada")
    page = ada.go("/accounts/signup?next=/accounts/tokens").page
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    ada.press("Sign up")
    page.get_by_label("What is it for?").fill(name)
    ada.press("Create a token")
    expect(ada["#new-token"]).to_be_visible()
    for table, column in (("accounts_token", "label"), ("accounts_player", "name")):
        new_year = f"UPDATE {table} SET created_at = '2026-01-01 04:50:00' WHERE {column} = ?"
        laptop.backstage.sql(new_year, name)
    page.reload()
    expect(ada[".rows time"]).to_have_text(["31 Dec 2025"])
    expect(ada.go(f"/players/{name}")["time"]).to_have_text("December 2025")


def test_a_newcomer_whose_reply_was_lost_reloads_into_the_same_seat(cluster, visitor):
    [ada] = cluster.seated("Ada")
    ben = visitor(cluster, PHONE).visit(ada.code)

    def lose_the_reply(route):
        """And have the other process handle it, with two copies arriving together."""
        sent = {"content": route.request.post_data, "headers": route.request.all_headers()}
        sent["headers"].pop("origin")
        with ThreadPoolExecutor() as pool:
            url = cluster.url(f"/t/{ada.code}", via=1)
            replies.extend(pool.map(lambda _: http.post(url, **sent).status_code, range(2)))
        route.abort("connectionreset")

    replies = []
    ben.page.route(f"**/t/{ada.code}", lose_the_reply, times=1)
    ben.page.get_by_label("Your name").fill("Ben")
    with ben.page.expect_event("load"):  # of the browser's own error page
        ben.press("Sit down")
    ben.page.reload()
    expect(ben["#leave"]).to_be_visible()
    assert replies == [302, 302]
    assert [seat["name"] for seat in cluster.table(ada.code)["seats"]] == ["Ada", "Ben"]


def test_a_banned_host_is_told_so_as_well_as_who_is_host_now(laptop, visitor):
    ada, name = visitor(laptop, PHONE), unique("Ada")
    ben = laptop.guest("Ben").join(code := ada.open_table(name))
    ben.do("sit")
    ada.page.goto("about:blank")
    laptop.backstage.sql("UPDATE accounts_player SET is_active = FALSE WHERE name = ?", name)
    host = "UPDATE games_table SET host_id = ? WHERE code = ?"
    laptop.backstage.sql(host, ben.guest.id.replace("-", ""), code)
    laptop.backstage.new_version(code)
    expect(ada.go(f"/t/{code}")[".toast"]).to_contain_text(["has banned you", "is the host now"])
