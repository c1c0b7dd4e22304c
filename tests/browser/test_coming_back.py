from playwright.sync_api import expect

from tests.support.deployment import run_farkel
from tests.support.site import Site
from tests.support.visitor import PHONE


class Line:
    """The network between a page and the server. Once cut, its sockets look open and are dead."""

    def __init__(self, visitor):
        self.is_up, self.generation = True, 0
        visitor.context.route_web_socket("**/ws/**", self.connect)

    def connect(self, page_end):
        generation, server_end = self.generation, page_end.connect_to_server()

        def pass_to(end):
            return lambda text: self.is_up and generation == self.generation and end.send(text)

        page_end.on_message(pass_to(server_end))
        server_end.on_message(pass_to(page_end))

    def cut(self):
        self.is_up, self.generation = False, self.generation + 1


def test_a_second_tab_shows_the_same_turn_and_can_play_it(game, stage):
    ada, _ = game()
    stage(ada, dice="553", tray=["111"])
    first_tab, ada.page = ada.page, ada.new_tab()
    ada.visit(first_tab.url.rsplit("/", 1)[1])
    assert ada.dice() == [5, 5, 3]
    ada["#dice .die"].first.click()
    ada.press("Bank 1,050")
    expect(first_tab.locator("#seats .score").first).to_have_text("1,050")


def test_a_phone_that_slept_through_the_start_and_a_move_lost_on_the_way(laptop, visitor):
    [ben] = laptop.seated("Ben")
    ada = visitor(laptop, PHONE)
    line = Line(ada)
    ada.sit(ben.code, "Ada")
    line.cut()
    ben.do("start")
    version = laptop.backstage.stage(ben.code, seat=1, dice="553", tray=["111"])
    line.is_up = True
    ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert ada.reach(version).dice() == [5, 5, 3]
    expect(ada["#turn-points"]).to_have_text("1,000")

    line.cut()
    ada["#dice .die"].first.click()
    ada.press("Bank 1,050")
    expect(ada["#connection"]).to_have_text("Reconnecting…")
    line.is_up = True
    expect(ada["#seats .score"].last).to_have_text("1,050")


def test_an_iphones_home_screen_gets_only_the_cookies_and_they_are_enough(game, laptop, visitor):
    ada, ben = game()
    version = laptop.backstage.stage(ben.code, seat=0, dice="553", tray=["111"])
    app = visitor(laptop, PHONE)
    app.context.add_cookies([each for each in ada.context.cookies() if each["expires"] > 0])
    ada.page.close()
    app.go("/")[f"a[href='/t/{ben.code}']"].click()
    app.live().reach(version)["#dice .die"].first.click()
    app.press("Bank 1,050")
    expect(app["#seats .score"].first).to_have_text("1,050")


def test_a_page_that_was_open_through_a_restore_goes_back_with_the_site(tmp_path, visitor):
    with Site(tmp_path) as site:
        [ben] = site.seated("Ben")
        ada = visitor(site, PHONE).sit(ben.code, "Ada")
        ben.do("start")
        site.backstage.stage(ben.code, seat=1, dice="553", tray=["111"])
        backup = run_farkel(tmp_path, "backup", "-").stdout
        with ada.page.expect_request_finished(lambda request: request.url.endswith("/story")):
            ben.do("resign")
        expect(ada["#verdict"]).to_have_text("You win!")

        site.servers[0].kill()
        run_farkel(tmp_path, "restore", "--replace", "-", stdin=backup).check_returncode()
        site.servers[0].start()
        expect(ada["#table"]).to_have_attribute("data-status", "playing")
        assert ada.live().dice() == [5, 5, 3]
        ada.page.close()
        ada.errors[:] = [error for error in ada.errors if "WebSocket connection" not in error]


def test_a_server_restart_leads_back_to_the_same_turn_and_to_an_ending_missed(tmp_path, visitor):
    with Site(tmp_path) as site:
        [ben] = site.seated("Ben")
        ada = visitor(site, PHONE).sit(ben.code, "Ada")
        ben.do("start")
        ada.reach(site.backstage.stage(ben.code, seat=1, dice="553", tray=["111"]))
        ada["#dice .die"].first.click()

        site.servers[0].kill()
        expect(ada["#connection"]).to_have_text("Reconnecting…")
        site.servers[0].start()
        assert ada.live().dice() == [5, 5, 3]
        expect(ada["#bank"]).to_contain_text("Bank 1,050")

        ada.context.set_offline(True)
        site.servers[0].kill()
        site.servers[0].start()
        ben.guest.join(ben.code).do("resign")
        ada.context.set_offline(False)
        expect(ada["#verdict"]).to_have_text("You win!")
        ada.page.close()
        # The browser itself reports each attempt to reach a server that is down.
        ada.errors[:] = [error for error in ada.errors if "WebSocket connection" not in error]


def test_a_page_that_is_being_left_opens_no_new_socket(laptop, visitor):
    ada = visitor(laptop).visit(laptop.seated("Ben")[0].code)
    ada.page.evaluate("""() => {
        window.WebSocket = class { constructor() { sessionStorage.opened = "yes"; } close() {} };
    }""")
    assert ada.go("/rules").page.evaluate("sessionStorage.opened") is None
