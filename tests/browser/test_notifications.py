from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.over_days import play_turn, play_until_visitor
from tests.support.push_service import PushService
from tests.support.site import Site
from tests.support.tournament import Tournament
from tests.support.visitor import PHONE
from tests.support.waiting import until

HOUR = 3600
YOUR_TURN = "Your turn in Farkel"
STILL_LOOKING = "SELECT 1 FROM games_look WHERE until > ?"
# In the service worker: the notification tray and the icon, which the tests' Chromium lacks.
TRAY = """() => {
  self.tray = [];
  registration.getNotifications = async ({ tag } = {}) => tray.filter((n) => !tag || n.tag === tag);
  registration.showNotification = async (title, options) => {
    const shown = { title, ...options, close: () => tray.splice(tray.indexOf(shown), 1) };
    tray.push(shown);
  };
  navigator.setAppBadge = async (count) => { self.badge = count; };
  Object.defineProperty(Notification, "permission", { value: "granted" });
  clients.openWindow = async (path) => { self.opened = path; };
}"""
HAPPEN = """async ([type, push]) => {
  const event = Object.assign(new Event(type), { data: { json: () => push } });
  event.notification = tray[0];
  await new Promise((done) => dispatchEvent(Object.assign(event, { waitUntil: done })));
}"""
SET_VISIBILITY = """(state) => {
  Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def site(tmp_path_factory, service):
    with Site(tmp_path_factory.mktemp("pushes"), FARKEL_PUSH_ORIGINS=service.origin) as site:
        yield site


@pytest.fixture
def person(site, service, visitor):
    def make():
        one = visitor(site, PHONE, reduced_motion="reduce")
        one.phone = service.new_phone()
        one.phone.stand_in_for(one.context)
        return one

    return make


def subscribe(one):
    assert one.page.evaluate("Notification.permission") == "default"
    one.press("Notify me")
    expect(one["#toasts"]).to_contain_text("Notifications are on")


def test_two_browsers_that_are_never_open_together_finish_a_game(site, person):
    people = ada, ben = person(), person()
    ada.go("/new?ending=rounds&rounds=2&opening=0").page.get_by_label("Your name").fill("Ada")
    ada.page.get_by_text("A turn when you can").click()
    ada.press("Open the table")
    code = ada.live().code
    subscribe(ada)
    ada.page.close()

    ben.visit(code).page.get_by_label("Your name").fill("Ben")
    ben.press("Sit down")
    expect(ben["#play"]).to_be_visible()
    if site.table(code)["turn"]["seat"] == 1:
        play_turn(site, ben)
    subscribe(ben)
    ben.page.close()

    def come_back(one, title):
        while (push := one.phone.next())["title"] == "Ben has sat down":
            pass
        assert push["title"] == title
        one.page = one.new_tab()
        one.go(push["url"]).live()
        play_turn(site, one)
        one.page.close()

    # Ben's push is still owed when the site is killed.
    ben.phone.reply = (503, {})
    come_back(ada, YOUR_TURN)
    ben.phone.next()
    # A site that is killed before it hears of a page closing waits for that page's report to lapse.
    until(lambda: not site.backstage.sql(STILL_LOOKING, site.backstage.moment(-3)))
    site.servers[0].kill()
    ben.phone.news()
    ben.phone.reply = (201, {})
    site.servers[0].start()
    come_back(ben, YOUR_TURN)

    assert ada.phone.next()["title"] == YOUR_TURN
    site.backstage.leave_turn(code, 17 * HOUR)
    come_back(last := ada, "Reminder: your turn is running out")
    while turn := site.table(code)["turn"]:
        come_back(last := people[turn["seat"]], YOUR_TURN)
    assert "won" in (ben if last is ada else ada).phone.next()["title"]


def test_a_background_tab_is_called_and_the_worker_keeps_the_tray_tidy(site, person):
    ada = person()
    [ben] = site.seated("Ben", kind="days", max_seats=3)
    subscribe(ada.sit(ben.code, "Ada"))
    [worker] = ada.context.service_workers
    worker.evaluate(TRAY)
    until(lambda: site.backstage.sql("SELECT 1 FROM games_look WHERE table_id = ?", ben.code))
    ben.do("start")
    play_until_visitor([ben])
    put_off = "SELECT 1 FROM games_job WHERE arguments LIKE ? AND tries = 0 AND run_at > ?"
    until(lambda: site.backstage.sql(put_off, f"%{ben.code}%", site.backstage.moment(0)))
    assert ada.phone.pushes == []
    ada.page.evaluate(SET_VISIBILITY, "hidden")
    push = ada.phone.next()

    def tray():
        return worker.evaluate("tray.map(({ title }) => title)")

    ada.go("/rules")
    played_elsewhere = push | {"tag": "23456789", "title": "Out of date"}
    for each in (played_elsewhere, push | {"title": "Older"}, push):
        worker.evaluate(HAPPEN, ["push", each])
    assert (tray(), worker.evaluate("badge")) == ([YOUR_TURN], 1)
    worker.evaluate(HAPPEN, ["notificationclick", None])
    assert (tray(), worker.evaluate("opened")) == ([], f"/t/{ben.code}")

    worker.evaluate(HAPPEN, ["push", push])
    ada.visit(ben.code)
    until(lambda: not tray(), "the table's page to clear it")
    play_turn(site, ada)
    until(lambda: worker.evaluate("badge") == 0, "the badge")
    expect(ada["#push-offer-play"]).to_be_hidden()


def test_a_tournament_starts_at_its_time_and_calls_whoever_has_closed_its_page(site, person):
    soon = datetime.now(UTC) + timedelta(minutes=10)
    event = Tournament.made(site, starts_at=soon.isoformat())
    ada, ben = event.join(person(), "Ada"), event.join(person(), "Ben")
    subscribe(ada)
    expect(ada["#push-offer-event"]).to_be_hidden()
    ada.page.close()
    expect(ben["#next"]).to_contain_text("Starts in 9:")
    event.reach_starting_time()
    assert [ben.live().code] == event.now["tables"]
    assert ada.phone.next()["title"] == "Round 1: your table is ready"
    event.do("finish")
