"""Photographs every page and every state of the table, on screens of five sizes.

Run with `uv run python -m tests.screenshots [--dark] [SCENE…]`. The pictures go in screenshots/.
"""

import sys
import tempfile
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.site import ROOT, Site
from tests.support.tour import SCENES, Tour
from tests.support.visitor import PHONE, Visitor, launch_chromium

FOLDER = ROOT / "screenshots"
# The phone comes first, since widening closes its panel.
SCREENS = ((360, 640), (740, 360), (820, 1180), (1280, 800), (1920, 1080))
numbers = count(1)


def photograph(name, page):
    number = next(numbers)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        path = FOLDER / f"{width}-{number:02}-{name}.png"
        page.screenshot(path=path, full_page=True, animations="disabled")
    page.set_viewport_size(PHONE["viewport"])


def main():
    scheme = "dark" if "--dark" in sys.argv else "light"
    chosen = [scene for scene in SCENES if scene.__name__ in sys.argv] or SCENES
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(Path(scratch)) as site,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        for scene in chosen:
            contexts = [browser.new_context(**PHONE, color_scheme=scheme) for _ in range(2)]
            scene(Tour(site, *(Visitor(context, site.url()) for context in contexts), photograph))
            for context in contexts:
                context.close()


if __name__ == "__main__":
    main()
