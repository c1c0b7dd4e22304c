"""Plays each kind of game in Firefox and WebKit: `scripts/browsers`."""

import argparse
import signal
import sys
import tempfile
import time
import traceback
from contextlib import closing
from pathlib import Path

from tests.other_browsers.drivers import Firefox, WebKit
from tests.other_browsers.games import GAMES
from tests.other_browsers.person import Person
from tests.support.site import ROOT, Site
from tests.support.waiting import until

BROWSERS = {"firefox": Firefox, "webkit": WebKit}
FOLDER = ROOT / "screenshots"
SITE_SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.other_browsers.settings", "FARKEL_PACE": "0.1"}


def main():
    parser = argparse.ArgumentParser(prog="scripts/browsers", description=__doc__)
    parser.add_argument("--browser", choices=BROWSERS, action="append")
    parser.add_argument("--game", choices=GAMES, action="append")
    options = parser.parse_args()
    # As Ctrl+C does, so that the processes that were started are stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    FOLDER.mkdir(exist_ok=True)
    results = [
        passed
        for name in options.browser or BROWSERS
        for passed in play_in(name, options.game or GAMES)
    ]
    print(f"{sum(results)} passed, {results.count(False)} failed. The pictures are in {FOLDER}")
    sys.exit(not all(results))


def play_in(name, games):
    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(Path(scratch), **SITE_SETTINGS) as site,
        closing(BROWSERS[name](Path(scratch))) as browser,
    ):
        print(name, browser.version, flush=True)
        for game in games:
            began = time.monotonic()
            ada = Person(browser, site.url(), FOLDER / f"{name}-{game}")
            problems = problems_in(GAMES[game], site, ada)
            verdict = "FAILED" if problems else "passed"
            print(f"  {game}: {verdict} in {time.monotonic() - began:.0f} s", flush=True)
            print(problems, end="", file=sys.stderr)
            yield not problems


def problems_in(game, site, ada):
    try:
        check_that_errors_are_heard(ada)
        game(site, ada)
        site.end_test()
    except Exception:
        ada.save_picture("failure")
        return traceback.format_exc() + ada.take_errors()
    return ada.take_errors()


def check_that_errors_are_heard(ada):
    ada.browser.run("document.head.append(Object.assign(new Image(), {src: 'data:,'}))")
    until(lambda: "did not load" in ada.take_errors(), "the error listener")


main()
