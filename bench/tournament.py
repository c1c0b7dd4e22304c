"""A full tournament of programs, from one address with the limits on: see bench/README.md."""

import argparse
import asyncio
import json
import time
import uuid
from collections import defaultdict
from contextlib import AsyncExitStack

import httpx
from websockets.asyncio.client import connect

from bench.load.postgres import running_postgres
from bench.load.site import Site, running_site
from bench.load.sockets import LOOPBACK
from bench.load.tables import Json, choose

_RULES = {"target": 3000, "ending": "equal_turns"}
_PATIENCE_SECONDS = 600


class Event:
    def __init__(self, site: Site, http: httpx.AsyncClient) -> None:
        self._site, self._http, self.code = site, http, ""
        self.moves = 0
        self.failed: list[str] = []
        # By round: when each program heard of its table, and of its game's end.
        self.seated: dict[int, list[float]] = defaultdict(list)
        self.ended: dict[int, list[float]] = defaultdict(list)

    async def post(self, path: str, guest: Json | None, **body: object) -> Json:
        reply = await self._http.post(
            f"http://{self._address(0)}/api{path}", json=body, headers=_headers(guest)
        )
        answer: Json = reply.raise_for_status().json()
        return answer

    async def enter(self, number: int) -> Json:
        guest = await self.post("/guests", None, name=f"Program {number}")
        await self.post(f"/tournaments/{self.code}/join", guest)
        return guest | {"via": number}

    async def follow(self, guest: Json, listening: asyncio.Barrier) -> Json:
        """Plays each game that it is seated at, and returns the finished tournament."""
        async with self._connect("lobby", guest) as socket, asyncio.TaskGroup() as games:
            await socket.send(json.dumps({"type": "follow_tournament", "code": self.code}))
            await listening.wait()
            played = 0
            async for text in socket:
                tournament: Json | None = json.loads(text).get("tournament")
                if tournament and tournament["status"] == "finished":
                    return tournament
                if tournament and tournament["round"] > played:
                    played = tournament["round"]
                    self.seated[played].append(time.perf_counter())
                    [row] = (row for row in tournament["standings"] if row["player"] == guest["id"])
                    games.create_task(self._play(guest, row["table"], played))
        raise ConnectionError("The site closed a socket.")

    async def _play(self, guest: Json, code: str, number: int) -> None:
        async with self._connect(f"tables/{code}", guest) as socket:
            async for text in socket:
                message = json.loads(text)
                if message["type"] == "error":
                    self.failed.append(message["code"])
                elif message["type"] == "state":
                    self.failed += [e["by"] for e in message["events"] if e.get("by") == "stand_in"]
                    table = message["table"]
                    if table["status"] == "finished":
                        self.ended[number].append(time.perf_counter())
                        return
                    turn = table["turn"]
                    if turn and table["seats"][turn["seat"]]["player"] == guest["id"]:
                        kind, keep = choose(turn)
                        move = {"type": kind, "version": table["version"], "keep": keep}
                        await socket.send(json.dumps(move | {"id": uuid.uuid4().hex}))
                        self.moves += 1

    def _connect(self, path: str, guest: Json) -> connect:
        address = f"ws://{self._address(guest['via'])}/ws/{path}"
        return connect(address, additional_headers=_headers(guest), proxy=None, open_timeout=30)

    def _address(self, via: int) -> str:
        processes = self._site.processes
        return f"{LOOPBACK}:{processes[via % len(processes)].port}"


def _headers(guest: Json | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {guest['token']}"} if guest else {}


async def run(event: Event, options: argparse.Namespace) -> bool:
    began = time.perf_counter()
    organiser = await event.post("/guests", None, name="Organiser")
    settings = {"rules": _RULES, "table_size": options.table_size, "rounds": options.rounds}
    event.code = (await event.post("/tournaments", organiser, name="Open", **settings))["code"]
    guests = await asyncio.gather(*map(event.enter, range(options.players)))
    print(f"{len(guests)} joined in {time.perf_counter() - began:.1f} s.")

    listening = asyncio.Barrier(len(guests) + 1)
    async with asyncio.TaskGroup() as tasks:
        programs = [tasks.create_task(event.follow(guest, listening)) for guest in guests]
        await listening.wait()
        event.ended[0].append(time.perf_counter())
        await event.post(f"/tournaments/{event.code}/start", organiser)

    for number, seated in event.seated.items():
        wait = max(seated) - max(event.ended[number - 1])
        lasted = max(event.ended[number]) - max(seated)
        print(
            f"Round {number}: {len(seated)} seated in {wait:.1f} s, and played in {lasted:.1f} s."
        )
    print(f"Finished after {programs[0].result()['round']} rounds and {event.moves:,} moves.")
    print(f"Failed or timed out: {len(event.failed)} moves {sorted(set(event.failed))}.")
    return not event.failed


async def main(options: argparse.Namespace) -> bool:
    async with AsyncExitStack() as stack, asyncio.timeout(_PATIENCE_SECONDS):
        http = await stack.enter_async_context(httpx.AsyncClient(trust_env=False, timeout=60))
        postgres = await stack.enter_async_context(running_postgres()) if options.postgres else None
        site = running_site(
            "site", http, postgres, 0, options.processes, FARKEL_RATE_LIMITS="on", FARKEL_PACE="0"
        )
        return await run(Event(await stack.enter_async_context(site), http), options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=256)
    parser.add_argument("--table-size", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--postgres", action="store_true", help="with PostgreSQL and Redis")
    parser.add_argument("--processes", type=int, default=1, help="more than one needs --postgres")
    raise SystemExit(0 if asyncio.run(main(parser.parse_args())) else 1)
