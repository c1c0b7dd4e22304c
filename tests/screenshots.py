"""Photographs every page and every state of the table, on screens of seven sizes.

Run with `uv run python -m tests.screenshots`. The pictures go in screenshots/.
"""

import argparse
import os
import tempfile
from contextlib import ExitStack, nullcontext
from functools import partial
from itertools import count
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

from tests.support.pseudo_language import PseudoLanguage
from tests.support.shipped_language import LOCALE, ShippedLanguage
from tests.support.site import ROOT, Site
from tests.support.tour import SITE_SETTINGS, English, Tour, doubled_text
from tests.support.visitor import PHONE, Visitor, launch_chromium

FOLDER = ROOT / "screenshots"
# Widths and heights. The phones come first, since widening closes their panel.
SCREENS = {320: 568, 360: 640, 740: 360, 820: 1180, 1280: 800, 1366: 641, 1920: 1080}


def photograph(options, scene, numbers, name, page):
    number = next(numbers)
    looks = [look for look in ("dark", "large_text", "forced_colours") if getattr(options, look)]
    looks += filter(None, (options.pseudo, options.language))
    if options.pseudo:
        page.evaluate("direction => { document.dir = direction }", options.pseudo)
    with doubled_text(page) if options.large_text else nullcontext():
        for width in sorted(options.width or SCREENS):
            page.set_viewport_size({"width": width, "height": SCREENS[width]})
            path = FOLDER / f"{width}-{'-'.join(looks) or 'light'}-{scene}-{number:02}-{name}.png"
            # A photograph beyond the viewport would put the text back to its usual size.
            if options.large_text and not page.locator(":modal").count():
                height = page.evaluate("document.documentElement.scrollHeight")
                page.set_viewport_size({"width": width, "height": height})
            page.screenshot(path=path, full_page=not options.large_text, animations="disabled")
    page.set_viewport_size(PHONE["viewport"])


def scenes_by_name():
    # The scenes share the tests' helpers, some of which import models.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.support.scenes import SCENES

    return {scene.__name__: scene for scene in SCENES}


def language_for(options, folder):
    if options.pseudo:
        return PseudoLanguage(folder)
    return ShippedLanguage(options.language) if options.language else English()


def main():
    scenes = scenes_by_name()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=f"of {', '.join(scenes)}")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--large-text", action="store_true", help="at 200%%")
    parser.add_argument("--forced-colours", action="store_true")
    parser.add_argument("--width", type=int, choices=SCREENS, action="append")
    languages = parser.add_mutually_exclusive_group()
    languages.add_argument("--pseudo", choices=("ltr", "rtl"), help="the longer pseudo-language")
    languages.add_argument("--language", choices=sorted(path.name for path in LOCALE.iterdir()))
    options = parser.parse_args()
    colours = {
        "color_scheme": "dark" if options.dark else "light",
        "forced_colors": "active" if options.forced_colours else "none",
    }
    FOLDER.mkdir(exist_ok=True)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        language = language_for(options, scratch / "language")
        site = stack.enter_context(Site(scratch, **SITE_SETTINGS, **language.settings))
        browser = launch_chromium(stack.enter_context(sync_playwright()))
        for name in options.scenes or scenes:
            look = partial(photograph, options, name, count(1))
            device = PHONE | colours | {"locale": language.locale}
            contexts = [browser.new_context(**device) for _ in range(2)]
            visitors = [Visitor(context, site.url()) for context in contexts]
            scenes[name](Tour(site, *visitors, look, language))
            for context in contexts:
                context.close()


if __name__ == "__main__":
    main()
