"""How long a game against the computer takes on a phone: `python -m bench.quick_game`.

Plays whole games through the real page, from the tap on the home page to the result. The person
chooses as the steady bot does. Before each tap they wait until the page is ready and the dice have
landed, and then for `--seconds-a-tap`. They pick by a shortcut where there is one.
"""

import argparse
import asyncio
import json
import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.async_api import Browser, Locator, Page, async_playwright

from games.engine import CLASSIC, Bank, Move, Roll
from games.engine.storage import game_from_json
from games.strategy.bots.levels import LEVELS
from games.strategy.bots.steady import steady_move
from tests.support.site import Site
from tests.support.visitor import PHONE, launch_chromium

TARGET = 5000
_READY = """after => {
  const shown = (id) => document.getElementById(id)?.offsetParent;
  const has = (selector) => document.querySelector(selector);
  const ready = shown("moves") && has(":is(#roll, .die)[aria-disabled=false]") && !has(".tumbling");
  const version = Number(document.getElementById("table")?.dataset.version);
  return shown("result") ? "over" : version > after && ready && version;
}"""


class Played(NamedTuple):
    seconds: float
    taps: int


class Person:
    def __init__(self, page: Page, seconds_a_tap: float) -> None:
        self.page, self.seconds_a_tap, self.taps = page, seconds_a_tap, 0
        self.ready_at = time.monotonic()

    async def tap(self, control: Locator) -> None:
        """The script's own looking about is done within the person's time."""
        box = await control.bounding_box()
        assert box is not None
        await asyncio.sleep(self.ready_at + self.seconds_a_tap - time.monotonic())
        self.taps, self.ready_at = self.taps + 1, time.monotonic()
        await self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    async def make(self, move: Move) -> None:
        faces = ", ".join(map(str, move.keep))
        shortcut = self.page.locator(f".shortcut[aria-pressed=false]:has([aria-label='{faces}'])")
        if await shortcut.count():
            await self.tap(shortcut)
        for face in set(move.keep):
            dice = f".die[data-value='{face}']"
            picked = self.page.locator(f"{dice}[aria-pressed=true]")
            while await picked.count() < move.keep.count(face):
                await self.tap(self.page.locator(f"{dice}[aria-pressed=false]").first)
        await self.tap(self.page.locator("#bank" if isinstance(move, Bank) else "#roll"))


def move_at(site: Any, code: str, version: int) -> Move | None:
    """None if the table has moved on, as when the page makes the first roll itself."""
    query = "SELECT game FROM games_table WHERE code = ? AND version = ?"
    for (stored,) in site.backstage.sql(query, code, version):
        game = game_from_json(replace(CLASSIC, target=TARGET), json.loads(stored))
        assert game.turn is not None
        return steady_move(game, game.turn) if game.turn.dice else Roll(game.turn.seat)
    return None


async def play(browser: Browser, site: Any, options: argparse.Namespace) -> Played:
    context = await browser.new_context(**PHONE, device_scale_factor=0.25)  # type: ignore[arg-type]
    if not options.watch_bots:
        await context.add_init_script("localStorage.setItem('farkel.fast-bots', 'true')")
    page = await context.new_page()
    page.set_default_timeout(120_000)
    await page.goto(site.url())
    await page.locator("#opponent summary").click()
    await page.locator(f"[name=level][value={options.level}]").check()
    await page.locator(f"[name=target][value='{TARGET}']").check()
    person, began, version = Person(page, options.seconds_a_tap), time.monotonic(), 0
    await person.tap(page.get_by_role("button", name="Play the computer"))
    await page.wait_for_url("**/t/*")
    while True:
        ready = await page.wait_for_function(_READY, arg=version, polling=30)
        if (version := await ready.json_value()) == "over":
            break
        person.ready_at = time.monotonic()
        if move := move_at(site, page.url.rsplit("/", 1)[1], version):
            await person.make(move)
    played = Played(time.monotonic() - began, person.taps)
    print(f"{played.seconds:.0f} s, {played.taps} taps", flush=True)
    await context.close()
    return played


async def play_all(site: Any, options: argparse.Namespace) -> list[Played]:
    at_once = asyncio.Semaphore(options.at_once)
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)  # type: ignore[no-untyped-call]

        async def in_turn() -> Played:
            async with at_once:
                return await play(browser, site, options)

        return await asyncio.gather(*(in_turn() for _ in range(options.games)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=21)
    parser.add_argument("--at-once", type=int, default=3)
    parser.add_argument("--level", choices=LEVELS, default="steady")
    parser.add_argument("--seconds-a-tap", type=float, default=1.5)
    parser.add_argument("--watch-bots", action="store_true", help="and not set them to fast")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), FARKEL_PACE="1") as site,  # type: ignore[no-untyped-call]
    ):
        games = asyncio.run(play_all(site, options))
    print(f"{len(games)} games to {TARGET:,}, load average {os.getloadavg()[0]:.1f}")
    measures: dict[str, list[float]] = {
        "seconds": [game.seconds for game in games],
        "taps": [game.taps for game in games],
        "seconds waiting": [game.seconds - game.taps * options.seconds_a_tap for game in games],
    }
    for name, figures in measures.items():
        print(f"{name:16} median {median(figures):4.0f}, {min(figures):.0f} to {max(figures):.0f}")


if __name__ == "__main__":
    main()
