"""A person with a browser."""

import os
import shutil

from playwright.sync_api import expect

from tests.support.services import need
from tests.support.waiting import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Not localhost, where browsers offer APIs that a plain-http page on a LAN does not get.
LAN_NAME = "farkel.test"

expect.set_options(timeout=PATIENCE * 1000)


def launch_chromium(playwright):
    # The headless shell needs much less CPU than the whole browser.
    known = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("FARKEL_CHROMIUM", ""), *known)
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None and shutil.which(playwright.chromium.executable_path):
        program = playwright.chromium.executable_path
    flags = [f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1", "--disable-quic", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=need(program, "Chromium"), args=flags)


class Visitor:
    def __init__(self, context, url):
        self.context, self.url, self.errors = context, url, []
        self.page = self.new_tab()
        # What a control with this English name is called in the visitor's language.
        self.named = str

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        return page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def go(self, path):
        self.page.goto(self.url + path)
        return self

    def press(self, name):
        self.page.get_by_role("button", name=self.named(name)).click()

    def give_name(self, name):
        self.page.get_by_role("textbox", name=self.named("Your name")).fill(name)

    def open_part(self, name):
        """Of a review."""
        self[".parts"].get_by_role("link", name=self.named(name)).click()
        expect(self[f"#part-{name.lower()}"]).to_be_visible()
        return self

    def take_name(self, name):
        self.go("/you").give_name(name)
        with self.page.expect_navigation():
            self.press("Save")

    def play_now(self, name):
        """From the home page, as a newcomer."""
        self.press("Play now")
        self.give_name(name)
        with self.page.expect_navigation():
            self.press("Find a game")

    def open_table(self, name):
        self.go("/new").give_name(name)
        self.press("Open the table")
        return self.live().code

    def visit(self, code):
        return self.go(f"/t/{code}").live()

    def sit(self, code, name):
        self.visit(code).give_name(name)
        self.press("Sit down")
        expect(self["#leave"]).to_be_visible()
        return self.live()

    def live(self):
        expect(self["#table"]).to_have_attribute("data-connection", "live")
        return self

    @property
    def code(self):
        return self.page.url.rsplit("/", 1)[1]

    @property
    def version(self):
        return int(self["#table"].get_attribute("data-version"))

    def reach(self, version):
        script = "v => Number(document.getElementById('table')?.dataset.version) >= v"
        self.page.wait_for_function(script, arg=version)
        return self

    def dice(self):
        return self["#dice .die"].evaluate_all("dice => dice.map(d => Number(d.dataset.value))")

    def move(self, turn):
        """Take any offer. Tap the dice worth most, and Bank if that is allowed, or else Roll."""
        best = next(iter(turn["keeps"]), {"dice": [], "can_bank": False})
        before = self.version
        for face in set(best["dice"]):
            unpicked = self[f"#dice .die[data-value='{face}'][aria-pressed=false]"]
            unpicked_wanted = turn["dice"].count(face) - best["dice"].count(face)
            while unpicked.count() > unpicked_wanted:
                unpicked.first.click()
        self["#take" if turn["offer"] else "#bank" if best["can_bank"] else "#roll"].click()
        return self.reach(before + 1)

    def hurry(self):
        """Skip the pauses in which a person would take in a farkel, as a hidden tab does."""
        self.context.add_init_script("Object.defineProperty(document, 'hidden', {get: () => true})")
