"""What Chromium fetches on a visit to a game in progress, and how long a slow link takes."""

import gzip
import os
from collections import Counter

from playwright.async_api import Browser, Response, Route, async_playwright

from bench.load.processes import program
from bench.load.run import Run
from bench.load.slow_link import slow_link
from bench.load.sockets import LOOPBACK
from bench.load.tables import SEATS

_KINDS = {"document": "html", "stylesheet": "css", "script": "javascript", "font": "font"}
# The page carries the game's events so far.
_MOVES_BEFORE_VISIT = 100
_LIVE = "#table[data-connection=live]"
_NOTE_WHEN_LIVE = f"""
    new MutationObserver(() => {{
      if (document.querySelector("{_LIVE}")) window.liveAt ??= performance.now();
    }}).observe(document, {{ subtree: true, attributeFilter: ["data-connection"] }});
"""


def find_chromium() -> str:
    known = ("chromium-headless-shell", "google-chrome", "chromium-browser", "chromium")
    return program(os.environ.get("FARKEL_CHROMIUM", ""), *known)


async def page(run: Run) -> None:
    async with run.site(SEATS) as site, async_playwright() as playwright:
        await (table := site.new_table()).begin()
        for _ in range(_MOVES_BEFORE_VISIT):
            await table.play()
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        port, path = site.processes[0].port, f"/t/{table.code}"
        await _weigh(run, browser, f"http://{LOOPBACK}:{port}", path)
        visits = [
            await _seconds_of_two_visits(browser, port, path) for _ in range(run.sizes.rounds)
        ]
        await browser.close()
    for key, seconds in zip(("first", "second"), zip(*visits, strict=True), strict=True):
        run.note_key(f"{key}_visit_seconds", seconds)


async def _seconds_of_two_visits(browser: Browser, port: int, path: str) -> list[float]:
    """Each lasts until the socket has brought the table. They share only the cache."""
    seconds = []
    async with await browser.new_context() as phone, slow_link(port) as link:
        await phone.add_init_script(_NOTE_WHEN_LIVE)
        for _ in range(2):
            tab = await phone.new_page()
            await tab.goto(f"http://{LOOPBACK}:{link.port}{path}", wait_until="networkidle")
            await tab.wait_for_selector(_LIVE)
            seconds.append(await tab.evaluate("liveAt") / 1000)
            await tab.close()
            await link.hang_up()
    return seconds


async def _weigh(run: Run, browser: Browser, origin: str, path: str) -> None:
    responses: list[Response] = []
    elsewhere: list[str] = []

    async def refuse(route: Route) -> None:
        elsewhere.append(route.request.url)
        await route.abort()

    tab = await browser.new_page()
    tab.on("response", lambda response: responses.append(response))
    await tab.route(lambda url: not url.startswith(f"{origin}/"), refuse)
    await tab.goto(origin + path, wait_until="networkidle")
    await tab.wait_for_selector(_LIVE)

    sent, gzipped, not_cached = Counter[str](), 0, []
    for response in responses:
        if kind := _KINDS.get(response.request.resource_type):
            sent[kind] += (await response.request.sizes())["responseBodySize"]
            gzipped += len(gzip.compress(await response.body(), compresslevel=6))
            if kind != "html" and "immutable" not in response.headers.get("cache-control", ""):
                not_cached.append(response.url.removeprefix(origin))
    await tab.close()

    run.note("page.requests", len(responses))
    for kind, size in sent.items():
        run.note(f"page.{kind}_kb_sent", size / 1024)
    run.note("page.kb_sent", sent.total() / 1024)
    run.note("page.kb_gzipped", gzipped / 1024)
    run.note("page.not_cached_for_good", not_cached)
    run.note("page.requests_to_other_hosts", elsewhere)
