"""A walk through every page and every state of the table, for a camera or a checker."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.client import play_out

LONG_NAMES = ["W" * 24, "Maximiliana Featherstone", "عبد الرحمن", "さくら", "Ada", "Zoë 🎲"]

# While the banner shows the words in `window.holdAt`, the page's timers wait.
HOLD_TIMERS = """
const setTimer = window.setTimeout.bind(window);
const isHeld = () =>
  window.holdAt && document.getElementById("banner").textContent.includes(window.holdAt);
window.setTimeout = (job, ms) => {
  const run = () => (ms > 1000 && isHeld() ? setTimer(run, 50) : job());
  return setTimer(run, ms);
};
"""


class Tour:
    """Ada's phone, and a newcomer's. `look(name, page)` is called at each stop."""

    def __init__(self, site, phone, newcomer, look):
        self.site, self.phone, self.newcomer, self._look = site, phone, newcomer, look
        phone.context.add_init_script(HOLD_TIMERS)

    def take(self, name, visitor=None):
        self._look(name, (visitor or self.phone).page)

    def shows(self, selector, text=""):
        expect(self.phone[selector]).to_contain_text(text)
        expect(self.phone[selector]).to_be_visible()

    def stage(self, code, **position):
        version = self.site.backstage.stage(code, **position)
        self.phone.reach(version)
        return version

    @contextmanager
    def holding(self, banner):
        """Stop at a banner, which would otherwise be gone in a moment."""
        self.phone.page.evaluate("words => { window.holdAt = words }", banner)
        yield
        self.shows("#banner", banner)
        self.take(banner.lower().replace(" ", "-"))
        self.phone.page.evaluate("window.holdAt = null")


def pages(tour):
    for name in ("", "rules", "new", "watch", "accounts/signup", "accounts/login", "t/NOTATABLE"):
        tour.phone.go(f"/{name}")
        tour.take(name.replace("/", "-") or "home")


def a_game_for_two(tour):
    site, phone = tour.site, tour.phone
    code = phone.open_table("Ada")
    tour.take("waiting-alone")
    tour.newcomer.visit(code)
    tour.take("invited", visitor=tour.newcomer)
    ben = site.guest("Ben").join(code)
    ben.do("sit")
    phone["#start"].click()
    tour.shows("#play")
    tour.stage(code, seat=0)
    tour.take("first-roll")
    tour.stage(code, seat=0, dice="512314")
    phone["#dice .die"].nth(1).click()
    tour.shows("#caption", "One 1")
    tour.take("picking")
    site.backstage.load_dice(code, 5, farkel=True)
    with tour.holding("Farkel"):
        phone["#roll"].click()
    tour.shows("#headline", "Ben")
    tour.take("after-farkel")
    tour.stage(code, seat=0, dice="55", tray=["444", "1"], scores=[6200, 8450])
    phone[".shortcut"].first.click()
    tour.take("all-kept")
    site.backstage.load_dice(code, 6, farkel=False)
    with tour.holding("Hot dice"):
        phone["#roll"].click()
    with tour.holding("Last round"):
        ben.reach(tour.stage(code, seat=1, dice="111246", scores=[9500, 9350])).move()
    tour.stage(code, seat=0, dice="1524", tray=["11"], last_round=[0])
    phone[".shortcut"].first.click()
    ben.do("chat", text="No pressure 😄")
    for tab in ("chat", "sheet", "scoring"):
        phone[f".bar [data-open={tab}]"].click()
        tour.take(tab)
        phone.page.keyboard.press("Escape")
    tour.take("must-pass")
    phone["#open-menu"].click()
    tour.take("menu")
    phone["#menu [data-close]"].click()
    tour.stage(code, seat=0, dice="111246", last_round=[0])
    phone[".shortcut"].first.click()
    phone["#bank"].click()
    ben.until(lambda table: table["status"] == "finished").do("rematch")
    tour.shows("#rematch-note", "Ben")
    tour.take("result")


def a_full_table(tour):
    site, phone = tour.site, tour.phone
    tour.phone.go("/new?public")
    phone.page.get_by_label("Your name").fill("Ada")
    phone.press("Open the table")
    code = phone.live().code
    guests = [site.guest(name).join(code) for name in LONG_NAMES]
    for guest in guests:
        guest.do("sit")
    phone["#add-bot"].click()
    tour.shows("#seat-count", "8 of 8")
    tour.take("waiting-full")
    phone["#start"].click()
    tour.shows("#play")
    guests[2].close()
    guests[3].do("resign")
    tour.stage(code, seat=1, dice="25521", tray=["1"], scores=[10350, 7200, 550, 0, 900, 4000])
    tour.take("eight-players")
    tour.stage(code, seat=0, scores=[2500])
    site.backstage.sql("UPDATE games_seat SET timeouts = 1 WHERE table_id = ?", code)
    site.backstage.wait(code, 60)
    tour.shows("#played-for-you")
    tour.take("away")
    tour.newcomer.go("/watch").live()
    tour.take("watch", visitor=tour.newcomer)
    site.guest("Cleo").open_table(public=True, preset="tavern")
    site.guest("Dev").lobby().do("queue", players=4)
    tour.phone.go("/")
    tour.shows("#who-waits", "Dev")
    tour.take("lobby")
    phone.press("Play now")
    tour.shows("#searching")
    tour.take("searching")
    phone.press("Cancel")
    tour.phone.go(f"/t/{code}")
    phone.live().page.route_web_socket("**/ws/**", lambda socket: socket.close())
    phone.page.reload()
    tour.shows("#connection", "Reconnecting")
    tour.take("reconnecting")


def a_game_night(tour):
    site, phone, newcomer = tour.site, tour.phone, tour.newcomer
    [ben] = site.seated("Ben", coach=True)
    phone.sit(code := ben.code, "Ada")
    ben.do("leave")
    ben.do("sit")
    phone.press("Add a player on this device")
    phone["#local-name"].fill("Gran")
    tour.take("add-local")
    phone.press("Add them")
    tour.shows("#seat-count", "3 of 8")
    newcomer.visit(code)
    tour.take("shared-room")
    phone["#change-settings"].click()
    tour.take("table-settings")
    phone.visit(code)
    tour.take("thats-me", visitor=tour.newcomer)
    phone["#start"].click()
    tour.shows("#play")
    tour.stage(code, seat=2, dice="512316", scores=[3200, 4100, 2650])
    phone["#hint"].click()
    expect(phone["#hint-reason"]).to_be_visible()
    tour.take("hint")
    expect(newcomer[".chance"].first).to_contain_text("%")
    tour.take("watcher", visitor=tour.newcomer)
    newcomer["#open-claim"].click()
    tour.take("claim", visitor=tour.newcomer)
    newcomer["#claim-list button"].nth(1).click()
    tour.shows("#question")
    tour.take("question")
    tour.take("asking", visitor=tour.newcomer)
    phone.press("Allow")
    phone["#open-menu"].click()
    tour.take("host-menu")
    phone["#open-handover"].click()
    expect(phone["#handover-qr"]).to_be_visible()
    tour.take("handover")
    link = phone["#handover-link"].input_value()
    newcomer.page.goto(link)
    tour.take("continue", visitor=newcomer)
    phone["#handover [data-close]"].click()
    phone["#open-menu"].click()
    phone["#pause"].click()
    tour.shows("#paused")
    tour.take("paused")
    for _ in range(2):
        phone["#open-menu"].click()
        phone["#end-early"].click()
        phone["#confirm-yes"].click()
        expect(phone["#result"]).to_be_visible()
        if phone["#tally"].is_hidden():
            phone["#rematch"].click()
            phone["#start"].click()
            expect(phone["#play"]).to_be_visible()
    tour.take("ended-early")


def a_regular(tour):
    site, phone, name = tour.site, tour.phone, "Regular"
    phone.go("/accounts/signup")
    phone["[name=username]"].fill(name)
    for field in ("password1", "password2"):
        phone[f"[name={field}]"].fill("six ivory dice")
    phone["main form button"].click()
    expect(phone[".site-header"]).to_contain_text("Profile")
    for path in (f"players/{name}", "leaderboard", "accounts/settings", "accounts/tokens"):
        phone.go(f"/{path}")
        tour.take(path.split("/")[path.startswith("accounts")])
    code = play_out(site.started("Ben", "Cleo", rules={"target": 2500}))["code"]
    phone.go(f"/t/{code}/review").page.wait_for_load_state("networkidle")
    tour.take("review")


SCENES = (pages, a_game_for_two, a_game_night, a_full_table, a_regular)
