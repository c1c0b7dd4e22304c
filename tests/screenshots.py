"""Photographs every page and every state of the table, on screens of five sizes.

Run with `uv run python -m tests.screenshots`. The pictures go in screenshots/.
"""

import argparse
import os
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

from tests.support.site import ROOT, Site
from tests.support.tour import SITE_SETTINGS, Tour
from tests.support.visitor import PHONE, Visitor, launch_chromium

FOLDER = ROOT / "screenshots"
# Widths and heights. The phone comes first, since widening closes its panel.
SCREENS = {360: 640, 740: 360, 820: 1180, 1280: 800, 1920: 1080}


def photograph(widths, prefix, numbers, name, page):
    number = next(numbers)
    for width in sorted(widths):
        page.set_viewport_size({"width": width, "height": SCREENS[width]})
        path = FOLDER / f"{width}-{prefix}-{number:02}-{name}.png"
        page.screenshot(path=path, full_page=True, animations="disabled")
    page.set_viewport_size(PHONE["viewport"])


def scenes_by_name():
    # The scenes share the tests' helpers, some of which import models.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.support.scenes import SCENES

    return {scene.__name__: scene for scene in SCENES}


def main():
    scenes = scenes_by_name()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=f"of {', '.join(scenes)}")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--width", type=int, choices=SCREENS, action="append")
    options = parser.parse_args()
    scheme = "dark" if options.dark else "light"
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(Path(scratch), **SITE_SETTINGS) as site,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        for name in options.scenes or scenes:
            look = partial(photograph, options.width or SCREENS, f"{scheme}-{name}", count(1))
            contexts = [browser.new_context(**PHONE, color_scheme=scheme) for _ in range(2)]
            scenes[name](Tour(site, *(Visitor(context, site.url()) for context in contexts), look))
            for context in contexts:
                context.close()


if __name__ == "__main__":
    main()
