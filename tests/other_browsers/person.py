"""A newcomer with Firefox or WebKit, on a small screen. Each action waits until it is possible."""

from pathlib import Path

from tests.other_browsers.drivers import DRIVER_ERRORS
from tests.support.visitor import DESKTOP, PHONE
from tests.support.waiting import until

ON_SHOW = """
const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].filter(
  (element) => element.checkVisibility() && element.textContent.includes(text));
"""
NEXT_FRAME = """
return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
"""
IS_STILL = """
return document.fonts.status === "loaded" && document.getAnimations().every(
  (each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity);
"""


class Person:
    def __init__(self, browser, url, album):
        """The paths of photographs begin with `album`."""
        self.browser, self.url, self.album = browser, url, album
        self._resize(**PHONE["viewport"])
        self.go("/rules").browser.driver.delete_all_cookies()

    def go(self, path):
        self.browser.go(self.url + path)
        return self

    @property
    def code(self):
        path = self._retry(lambda: self.browser.run("return location.pathname"), "a page")
        return path.rsplit("/", 1)[1]

    @property
    def headers(self):
        return {"Cookie": f"sessionid={self.browser.driver.get_cookie('sessionid')['value']}"}

    def on_show(self, selector, text=""):
        return self.browser.run(ON_SHOW, selector, text)

    def see(self, selector, text=""):
        self._retry(lambda: self.on_show(selector, text), f"{selector} {text}")
        return self

    def tap(self, selector, text=""):
        offered = f":is({selector}):not([aria-disabled=true], [aria-hidden=true])"
        return self._use(offered, text, "click")

    def type(self, selector, text):
        return self._use(selector, "", "clear")._use(selector, "", "send_keys", text)

    def give_name(self):
        return self.type("input[name=name]", "Ada")

    def reach(self, version):
        script = "return Number(document.getElementById('table').dataset.version) >= arguments[0]"
        self._retry(lambda: self.browser.run(script, version), f"version {version}")
        return self

    def move(self, turn):
        """Tap the dice worth most, and Bank if that is allowed, or else Roll."""
        best = next(iter(turn["keeps"]), {"dice": [], "can_bank": False})
        for face in set(best["dice"]):
            die = f"#dice .die[data-value='{face}']"
            while len(self.on_show(f"{die}[aria-pressed=true]")) < best["dice"].count(face):
                self.tap(f"{die}[aria-pressed=false]")
        return self.tap("#bank" if best["can_bank"] else "#roll")

    def photograph(self, name):
        for device in (DESKTOP, PHONE):
            self._resize(**device["viewport"])
            self._retry(lambda: self.browser.run(IS_STILL), "the page to be still")
            self.browser.run(NEXT_FRAME)
            self.save_picture(f"{name}-{device['viewport']['width']}")
        return self

    def save_picture(self, name):
        Path(f"{self.album}-{name}.png").write_bytes(self.browser.picture())

    def take_errors(self):
        return self.browser.run(
            "const {errors} = localStorage; delete localStorage.errors; return errors ?? ''"
        )

    def _resize(self, width, height):
        def fits():
            inner = self.browser.run("return [innerWidth, innerHeight]")
            if inner == [width, height]:
                return True
            wider, taller = self.browser.run(
                "return [outerWidth - innerWidth, outerHeight - innerHeight]"
            )
            self.browser.driver.set_window_rect(width=width + wider, height=height + taller)
            return False

        self._retry(fits, f"a window of {width} by {height}")

    def _use(self, selector, text, method, *arguments):
        def attempt():
            if found := self.on_show(selector, text):
                getattr(found[0], method)(*arguments)
            return found

        self._retry(attempt, f"{selector} {text}")
        return self

    def _retry(self, action, what):
        """A driver refuses while a page is changing, and while a control is covered."""
        refusal = None

        def attempt():
            nonlocal refusal
            try:
                return action()
            except DRIVER_ERRORS as error:
                refusal = error

        try:
            return until(attempt, what.strip())
        except AssertionError as error:
            raise error from refusal
