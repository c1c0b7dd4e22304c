import json
import shlex

import pytest
from playwright.sync_api import expect

from farkelsite.config.assets import static_digest
from games.engine import PRESETS, Join, Resign, commitment_to
from games.management import verify
from tests.engine.records import SECRET, SEEDS, nth, record_of_a_game
from tests.support.client import play_out
from tests.support.visitor import PHONE


@pytest.fixture
def call(laptop, visitor):
    """Run a function of `args` in a browser, with one of the review's modules as `module`."""
    page = visitor(laptop).go("/rules").page

    def run(module, function, *args):
        path = f"/static/{static_digest()}/js/review/{module}.js"
        script = f"async args => {{ const module = await import('{path}'); {function} }}"
        return page.evaluate(script, list(args))

    return run


def test_the_browser_reproduces_the_published_vectors(call):
    script = """
        const dice = await module.fairDice(...args);
        const rolls = [dice.roll(0, 0, 0, 6), dice.roll(0, 0, 1, 6), dice.roll(2, 13, 0, 6)];
        return Promise.all([dice.mix.slice(0, 16), dice.firstSeat(), ...rolls]);"""
    assert call("fair_dice", script, SECRET.hex(), SEEDS) == [
        "e407912880fb95a3",
        2,
        [6, 4, 4, 6, 6, 2],
        [5, 5, 4, 2, 1, 6],
        [3, 2, 1, 2, 4, 1],
    ]


def test_the_browser_passes_honest_records_and_catches_a_changed_die_secret_or_seed(call):
    def failures(record):
        findings = call("audit", "return module.audit(...args)", record, [], None)
        return " ".join(each["text"] for each in findings if each["status"] == "failed")

    for rules in PRESETS.values():
        assert failures(record_of_a_game(rules, {5: Join(), 20: Resign(1)})) == ""
    assert failures(record_of_a_game(first=1)) == ""

    honest = record_of_a_game()
    assert "secret doesn’t match" in failures(honest | {"secret": "07" * 32})
    assert "Roll 1 was" in failures(honest | {"seeds": ["cc" * 16, *SEEDS[1:]]})
    assert "wrong player" in failures(honest | {"first": 0})
    nth(honest, "rolled", 30)["dice"].pop()
    assert "Roll 31 was" in failures(honest)
    dice = nth(honest, "rolled", 7)["dice"]
    dice[0] = dice[0] % 6 + 1
    assert "Roll 8 was" in failures(honest)


@pytest.fixture
def waiting(laptop, visitor):
    """Ada's browser has seen its seed accepted in seat 1, and has left the page. Ben is host."""

    def seat():
        ben = laptop.guest("Ben")
        ben = ben.join(ben.open_table()["code"])
        ada = visitor(laptop, PHONE).sit(ben.code, "Ada")
        ben.until(lambda table: table["seats"][-1]["seed"])
        ada.reach(ben.table["version"]).go("/rules")
        return ada, ben

    return seat


def finish(host):
    """Start the game, roll if it is the host's turn, and end it."""
    host.do("start")
    if host.is_mover():
        host.move()
    host.do("end")


def check(visitor, code):
    visitor.go(f"/t/{code}/review#dice").press("Check the dice")
    return visitor["#findings"]


def test_a_player_checks_against_what_their_browser_noted_though_seats_shifted(waiting):
    ada, ben = waiting()
    ben.do("leave")
    ben.do("sit")
    ada.visit(ben.code).press("Start the game")
    ben.until(lambda table: table["turn"])
    if not ben.is_mover():
        ben.reach(ada.reach(ben.table["version"]).move(ben.table["turn"]).version)
    else:
        ben.move()
    ben.do("resign")
    findings = check(ada, ben.code)
    expect(findings.locator("li.passed")).to_have_count(4)
    expect(findings).to_contain_text("not bent to the play")
    expect(findings).to_contain_text("never looked ahead")


def test_a_seed_swapped_after_it_was_accepted_is_caught(waiting, laptop):
    ada, ben = waiting()
    seat_id = ben.table["seats"][1]["id"]
    laptop.backstage.sql("UPDATE games_seat SET seed = ? WHERE id = ?", "c" * 32, seat_id)
    laptop.backstage.new_version(ben.code)
    finish(ben)
    expect(check(ada, ben.code).locator("li.failed")).to_contain_text(["used another in its place"])


def test_a_secret_swapped_after_the_commitment_is_caught(waiting, laptop):
    ada, ben = waiting()
    laptop.backstage.sql("UPDATE games_table SET secret = ? WHERE code = ?", SECRET.hex(), ben.code)
    laptop.backstage.new_version(ben.code)
    finish(ben)
    assert laptop.record(ben.code)["commitment"] == commitment_to(SECRET)
    expect(check(ada, ben.code).locator("li.failed")).to_contain_text(["this browser noted"])


def test_a_seat_given_up_before_the_start_takes_its_seed_with_it(waiting):
    ada, ben = waiting()
    ben.do("remove", seat_id=ben.table["seats"][1]["id"])
    ben.do("add_local", name="Cleo")
    finish(ben)
    expect(check(ada, ben.code)).to_contain_text("The dice check out")
    expect(ada["#findings"]).to_contain_text("seed wasn’t used")


@pytest.mark.parametrize("rival", ["the start", "another device"])
def test_a_seed_that_loses_a_race_is_no_failure(laptop, visitor, rival):
    ben = laptop.guest("Ben")
    ben = ben.join(ben.open_table()["code"])
    ada, held_back = visitor(laptop, PHONE), []

    def hold_seeds_back(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda m: held_back.append(m) if '"seed"' in m else server.send(m))

    ada.page.route_web_socket("**/ws/tables/*", hold_seeds_back)
    ada.sit(ben.code, "Ada")
    if rival == "another device":
        tablet = visitor(laptop, storage_state={"cookies": ada.context.cookies()}).visit(ben.code)
        ada.reach(ben.until(lambda table: table["seats"][-1]["seed"]).table["version"])
    finish(ben)
    expect(check(ada, ben.code)).to_contain_text("The dice check out")
    expect(ada["#findings"]).to_contain_text("seed wasn’t used")
    assert json.loads(held_back[0])["seed"] not in laptop.record(ben.code)["seeds"]
    if rival == "another device":
        expect(check(tablet, ben.code)).to_contain_text("own random seed went into every roll")


def test_a_browser_that_came_in_mid_game_says_how_much_it_can_vouch_for(laptop, visitor):
    players = laptop.started("Ada", "Ben", rules={"target": 1000})
    players[0].move()
    cleo = visitor(laptop).visit(players[0].code)
    findings = check(cleo, play_out(players)["code"])
    expect(findings).to_contain_text("The dice check out")
    expect(findings).to_contain_text("only in mid-game")
    expect(findings).not_to_contain_text("not bent to the play")


def test_without_webcrypto_the_page_gives_a_command_that_works(waiting, tmp_path, monkeypatch):
    ada, ben = waiting()
    # As on a plain-http page on a LAN.
    ada.context.add_init_script("delete Crypto.prototype.subtle")
    finish(ben)
    expect(check(ada, ben.code)).to_contain_text("can’t do the check here")
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="download the record").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    command = shlex.split(ada[".command"].inner_text())
    monkeypatch.chdir(tmp_path)
    assert (command[:2], command[3::2]) == (["farkel", "verify"], ["--commitment", "--seed"])
    assert verify.main(command[2:]) == 0
