"""Makes the pictures that are kept in the repository: icons, the link preview, the README's.

Run with `uv run python -m tests.pictures` after changing the mark or the table's look.
"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.site import ROOT, Site
from tests.support.visitor import DESKTOP, PHONE, Visitor, launch_chromium

IMAGES = ROOT / "static/img"
FELT = "background: #17573c; color: #fff8e8"


def embedded(data, kind="png"):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def render(browser, path, width, height, style, body):
    page = browser.new_page(viewport={"width": width, "height": height})
    centred = "margin: 0; height: 100vh; display: flex; place-items: center; place-content: center"
    page.set_content(f'<body style="{centred}; {style}">{body}')
    page.screenshot(path=path)
    page.close()


def draw_the_mark(browser):
    mark = embedded((IMAGES / "mark.svg").read_bytes(), "svg+xml")
    # Small enough to survive a round mask.
    for size in (180, 192, 512):
        render(
            browser, IMAGES / f"icon-{size}.png", size, size, FELT, f"<img src={mark} width=66%>"
        )
    words = "<b style='font-size: 150px; color: #ffd782'>Farkel</b><br>Six dice. Press your luck."
    body = f"<img src={mark} width=330><p>{words}"
    style = f"{FELT}; gap: 50px; font: 46px Georgia, 'Noto Serif', serif"
    render(browser, IMAGES / "preview.png", 1200, 630, style, body)


def photograph_a_game(browser, site):
    ada, desktop = (Visitor(browser.new_context(**d), site.url()) for d in (PHONE, DESKTOP))
    ada.hurry()
    ada.go("/").page.evaluate("document.fonts.ready")
    home = embedded(ada.page.screenshot())
    [ben] = site.seated("Ben", public=True)
    ben.do("add_bot", level="expert")
    ada.sit(ben.code, "Ada").page.evaluate("document.getElementById('no-tips').click()")
    ben.until(lambda table: len(table["seats"]) == 3 and table["seats"][2]["seed"])
    site.backstage.fix_dice(ben.code)
    ben.do("start")
    while True:
        turn = ben.until(lambda table: table["turn"]["seat"] != 1).table["turn"]
        if turn["seat"] == 0:
            ben.move()
        elif ben.table["event_count"] > 60 and turn["tray"] and len(turn["dice"]) > 3:
            break
        else:
            ben.reach(ada.reach(ben.table["version"]).move(turn).version)
    ada.reach(ben.table["version"])[".shortcut"].first.click()
    expect(ada["#banner"]).to_be_hidden()
    expect(desktop.visit(ben.code)[".chance"].first).to_contain_text("%")
    shots = [embedded(each.page.screenshot(animations="disabled")) for each in (desktop, ada)]
    frame = "height=640 style='border-radius: 18px; border: 6px solid #2a2118'"
    body = "".join(f"<img src={shot} {frame}>" for shot in (home, *shots))
    render(browser, ROOT / "docs/screenshot.png", 1880, 690, "gap: 28px", body)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(Path(scratch)) as site,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        draw_the_mark(browser)
        photograph_a_game(browser, site)
