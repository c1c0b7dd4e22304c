"""Photographs every page and every state of the table, on a phone and on a desktop.

Run with `uv run python -m tests.screenshots [--dark] [SCENE…]`. The pictures go in screenshots/.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.site import ROOT, Site
from tests.support.visitor import DESKTOP, PHONE, Visitor, launch_chromium

FOLDER = ROOT / "screenshots"
LONG_NAMES = ["W" * 24, "Maximiliana Featherstone", "عبد الرحمن", "さくら", "Ada", "Zoë 🎲"]


class Shoot:
    """One player, Ada, with the same page open on both devices."""

    def __init__(self, site, browser, scheme):
        self.site = site
        self.phone, self.desktop, self.newcomer = (
            Visitor(browser.new_context(**device, color_scheme=scheme), site.url())
            for device in (PHONE | {"device_scale_factor": 2}, DESKTOP, PHONE)
        )
        self.count = 0

    def take(self, name, *, whole=False, settle=True, only=None):
        self.count += 1
        for size, visitor in only or (("360", self.phone), ("1280", self.desktop)):
            visitor.page.screenshot(
                path=FOLDER / f"{size}-{self.count:02}-{name}.png",
                full_page=whole,
                animations="disabled" if settle else "allow",
            )

    def go(self, path):
        self.phone.go(path)
        self.desktop.context.add_cookies(self.phone.context.cookies())
        self.desktop.go(path)

    def both_show(self, selector, text=""):
        for visitor in (self.phone, self.desktop):
            expect(visitor[selector]).to_contain_text(text)
            expect(visitor[selector]).to_be_visible()

    def stage(self, code, **position):
        version = self.site.backstage.stage(code, **position)
        self.phone.reach(version)
        self.desktop.reach(version)
        return version


def pages(shoot):
    for name in ("", "rules", "new", "watch", "accounts/signup", "t/NOTATABLE"):
        shoot.go(f"/{name}")
        shoot.take(name.replace("/", "-") or "home", whole=True)


def a_game_for_two(shoot):
    site, phone = shoot.site, shoot.phone
    code = phone.open_table("Ada")
    shoot.go(f"/t/{code}")
    shoot.take("waiting-alone", whole=True)
    shoot.newcomer.visit(code)
    shoot.take("invited", only=[("360", shoot.newcomer)])
    ben = site.guest("Ben").join(code)
    ben.do("sit")
    phone["#start"].click()
    shoot.both_show("#play")
    shoot.stage(code, seat=0)
    shoot.take("first-roll")
    shoot.stage(code, seat=0, dice="512314")
    phone["#dice .die"].nth(1).click()
    shoot.both_show("#caption", "One 1")
    shoot.take("picking")
    site.backstage.load_dice(code, 5, farkel=True)
    phone["#roll"].click()
    shoot.both_show("#banner", "Farkel")
    shoot.take("farkel")
    shoot.both_show("#headline", "Ben")
    shoot.take("after-farkel")
    shoot.stage(code, seat=0, dice="55", tray=["444", "1"], scores=[6200, 8450])
    phone[".shortcut"].first.click()
    shoot.take("all-kept")
    site.backstage.load_dice(code, 6, farkel=False)
    phone["#roll"].click()
    shoot.both_show("#banner", "Hot dice")
    shoot.take("hot-dice")
    ben.reach(shoot.stage(code, seat=1, dice="111246", scores=[9500, 9350])).move()
    shoot.both_show("#banner", "Last round")
    shoot.take("last-round")
    shoot.stage(code, seat=0, dice="1524", tray=["11"], last_round=[0])
    phone[".shortcut"].first.click()
    ben.do("chat", text="No pressure 😄")
    for tab in ("chat", "sheet", "scoring"):
        phone[f".bar [data-open={tab}]"].click()
        shoot.desktop[f"#panel [data-open={tab}]"].click()
        shoot.take(tab)
        phone["#panel [data-close]"].click()
    expect(phone[".toast"]).to_have_count(0)
    shoot.take("must-pass")
    phone["#open-menu"].click()
    shoot.take("menu", only=[("360", phone)])
    phone["#menu [data-close]"].click()
    shoot.stage(code, seat=0, dice="111246", last_round=[0])
    phone[".shortcut"].first.click()
    phone["#bank"].click()
    ben.until(lambda table: table["status"] == "finished").do("rematch")
    shoot.both_show("#rematch-note", "Ben")
    shoot.take("result")


def a_full_table(shoot):
    site, phone = shoot.site, shoot.phone
    shoot.go("/new?public")
    phone.press("Open the table")
    code = phone.live().code
    shoot.go(f"/t/{code}")
    guests = [site.guest(name).join(code) for name in LONG_NAMES]
    for guest in guests:
        guest.do("sit")
    phone["#add-bot"].click()
    shoot.both_show("#seat-count", "8 of 8")
    shoot.take("waiting-full", whole=True)
    phone["#start"].click()
    shoot.both_show("#play")
    guests[2].close()
    guests[3].do("resign")
    shoot.stage(code, seat=1, dice="25521", tray=["1"], scores=[10350, 7200, 550, 0, 900, 4000])
    shoot.take("eight-players")
    shoot.stage(code, seat=0, scores=[2500])
    site.backstage.sql("UPDATE games_seat SET timeouts = 1 WHERE table_id = ?", code)
    site.backstage.wait(code, 60)
    shoot.both_show("#played-for-you")
    shoot.take("away")
    shoot.newcomer.go("/watch").live()
    shoot.take("watch", only=[("360", shoot.newcomer)], whole=True)
    site.guest("Cleo").open_table(public=True, preset="tavern")
    site.guest("Dev").lobby().do("queue", players=3)
    shoot.go("/")
    shoot.both_show("#who-waits", "Dev")
    shoot.take("lobby", whole=True)
    phone.press("Play now")
    shoot.both_show("#searching")
    shoot.take("searching")
    shoot.go(f"/t/{code}")
    site.servers[0].kill()
    shoot.both_show("#connection", "Reconnecting")
    shoot.take("reconnecting")


def a_game_night(shoot):
    site, phone, newcomer = shoot.site, shoot.phone, shoot.newcomer
    on_phone, on_newcomers = [("360", phone)], [("360", newcomer)]
    [ben] = site.seated("Ben", coach=True)
    phone.sit(code := ben.code, "Ada")
    ben.do("leave")
    ben.do("sit")
    shoot.go(f"/t/{code}")
    phone.press("Add a player on this device")
    phone["#local-name"].fill("Gran")
    shoot.take("add-local", only=on_phone)
    phone.press("Add them")
    shoot.both_show("#seat-count", "3 of 8")
    newcomer.visit(code)
    shoot.take("shared-room", whole=True, only=on_phone)
    shoot.take("thats-me", whole=True, only=on_newcomers)
    phone["#start"].click()
    shoot.both_show("#play")
    shoot.stage(code, seat=2, dice="512316", scores=[3200, 4100, 2650])
    phone["#hint"].click()
    expect(phone["#hint-reason"]).to_be_visible()
    shoot.take("hint")
    expect(newcomer[".chance"].first).to_contain_text("%")
    shoot.take("watcher", only=on_newcomers)
    newcomer["#open-claim"].click()
    shoot.take("claim", only=on_newcomers)
    newcomer["#claim-list button"].nth(1).click()
    shoot.both_show("#question")
    shoot.take("question")
    shoot.take("asking", only=on_newcomers)
    phone.press("Allow")
    phone["#open-menu"].click()
    shoot.take("host-menu", only=on_phone)
    phone["#open-handover"].click()
    expect(phone["#handover-qr"]).to_be_visible()
    shoot.take("handover", only=on_phone)
    phone["#handover [data-close]"].click()
    phone["#open-menu"].click()
    phone["#pause"].click()
    shoot.both_show("#paused")
    shoot.take("paused")
    for _ in range(2):
        phone["#open-menu"].click()
        phone["#end-early"].click()
        phone["#confirm-yes"].click()
        expect(phone["#result"]).to_be_visible()
        if phone["#tally"].is_hidden():
            phone["#rematch"].click()
            phone["#start"].click()
            expect(phone["#play"]).to_be_visible()
    shoot.take("ended-early", only=on_phone)


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(Path(scratch), FARKEL_PACE="1") as site,
        sync_playwright() as playwright,
    ):
        scheme = "dark" if "--dark" in sys.argv else "light"
        chosen = set(sys.argv[1:]) - {"--dark"}
        shoot = Shoot(site, launch_chromium(playwright), scheme)
        for scene in (pages, a_game_for_two, a_game_night, a_full_table):
            if scene.__name__ in chosen or not chosen:
                scene(shoot)
        print(*{*shoot.phone.errors, *shoot.desktop.errors}, sep="\n")


if __name__ == "__main__":
    main()
