"""What Chromium fetches on a first visit to a game in progress."""

import gzip
import os
from collections import Counter

from playwright.async_api import Response, Route, async_playwright

from bench.load.processes import program
from bench.load.run import Run
from bench.load.sockets import LOOPBACK
from bench.load.tables import SEATS

_KINDS = {"document": "html", "stylesheet": "css", "script": "javascript"}
# The page carries the game's events so far.
_MOVES_BEFORE_VISIT = 100


def find_chromium() -> str:
    known = ("chromium-headless-shell", "google-chrome", "chromium-browser", "chromium")
    return program(os.environ.get("FARKEL_CHROMIUM", ""), *known)


async def page(run: Run) -> None:
    responses: list[Response] = []
    elsewhere: list[str] = []

    async def refuse(route: Route) -> None:
        elsewhere.append(route.request.url)
        await route.abort()

    async with run.site(SEATS) as site, async_playwright() as playwright:
        await (table := site.new_table()).begin()
        for _ in range(_MOVES_BEFORE_VISIT):
            await table.play()
        origin = f"http://{LOOPBACK}:{site.processes[0].port}/"
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        tab = await browser.new_page()
        tab.on("response", lambda response: responses.append(response))
        await tab.route(lambda url: not url.startswith(origin), refuse)
        await tab.goto(f"{origin}t/{table.code}", wait_until="networkidle")
        await tab.wait_for_selector("#table[data-connection=live]")

        sent, gzipped, not_cached = Counter[str](), 0, []
        for response in responses:
            if kind := _KINDS.get(response.request.resource_type):
                sent[kind] += (await response.request.sizes())["responseBodySize"]
                gzipped += len(gzip.compress(await response.body(), compresslevel=6))
                if kind != "html" and "immutable" not in response.headers.get("cache-control", ""):
                    not_cached.append(response.url.removeprefix(origin))
        await browser.close()

    run.note("page.requests", len(responses))
    for kind, size in sent.items():
        run.note(f"page.{kind}_kb_sent", size / 1024)
    run.note("page.kb_sent", sent.total() / 1024)
    run.note("page.kb_gzipped", gzipped / 1024)
    run.note("page.not_cached_for_good", not_cached)
    run.note("page.requests_to_other_hosts", elsewhere)
