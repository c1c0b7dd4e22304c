"""A walk through the scenes in tests/support/scenes, for a camera or a checker."""

import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.support.site import Site

# While the banner shows the words of `window.holdAt`, the page's timers wait.
HOLD_TIMERS = """
const setTimer = window.setTimeout.bind(window);
const isHeld = () =>
  window.holdAt && window.holdAt.test(document.getElementById("banner").textContent);
window.setTimeout = (job, ms) => {
  const run = () => (ms > 1000 && isHeld() ? setTimer(run, 50) : job());
  return setTimer(run, ms);
};
"""


# Mail goes to the server's log, so that a scene can follow a link in it.
SITE_SETTINGS = {"FARKEL_EMAIL_URL": "consolemail://"}


@contextmanager
def doubled_text(page):
    """As in the browser's settings, which move `em` in media queries too."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    yield
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16, "fixed": 13}})
    session.detach()


class English:
    """The language of a tour: what its sites and browsers are given, and how its words look."""

    settings = {}
    locale = "en-US"

    def name(self, english):
        """Of a control, for a locator."""
        return english

    def pattern(self, english):
        """Of some text on show."""
        return re.compile(re.escape(english).replace(r"\ ", r"\s+"))


class Tour:
    """Ada's phone, and a newcomer's. `look(name, page)` is called at each stop."""

    def __init__(self, site, phone, newcomer, look, language=None):
        self.site, self.phone, self.newcomer, self._look = site, phone, newcomer, look
        self.language = language or English()
        phone.named = newcomer.named = self.language.name
        phone.context.add_init_script(HOLD_TIMERS)

    def names_and_codes(self):
        query = "SELECT name FROM accounts_player UNION SELECT name FROM games_seat"
        codes = [code for (code,) in self.site.backstage.sql("SELECT code FROM games_table")]
        halved = [f"{code[:4]} {code[4:]}" for code in codes]
        return [name for (name,) in self.site.backstage.sql(query)] + codes + halved

    @contextmanager
    def another_site(self, **settings):
        with (
            tempfile.TemporaryDirectory() as scratch,
            Site(Path(scratch), **self.language.settings, **settings) as site,
        ):
            yield site

    def take(self, name, visitor=None):
        page = (visitor or self.phone).page
        # A click on a link returns before the next page has its styles and scripts.
        page.wait_for_load_state()
        self._look(name, page)

    def stop_at(self, path, name=None):
        self.phone.go(path)
        self.take(name or path.strip("/").replace("/", "-"))

    def shows(self, selector, text="", visitor=None):
        element = (visitor or self.phone)[selector]
        if text:
            expect(element).to_contain_text(self.language.pattern(text))
        expect(element).to_be_visible()

    def stage(self, code, **position):
        version = self.site.backstage.stage(code, **position)
        self.phone.reach(version)
        return version

    def fix_computers_dice(self):
        """Of the phone's next game against the computer, which then begins with the bot."""

        def fix(route):
            reply = route.fetch(max_redirects=0)
            code = reply.headers["location"].rsplit("/", 1)[1]
            self.site.backstage.fix_dice(code)
            self.site.backstage.wait(code, 0)
            route.fulfill(response=reply)

        self.phone.page.route(self.site.url("/"), fix, times=1)

    @contextmanager
    def holding(self, banner):
        """Stop at a banner, which would otherwise be gone in a moment."""
        words = self.language.pattern(banner).pattern
        self.phone.page.evaluate("words => { window.holdAt = new RegExp(words) }", words)
        yield
        self.shows("#banner", banner)
        self.take(banner.lower().replace(" ", "-"))
        self.phone.page.evaluate("window.holdAt = null")
