"""A bot that joins a table or a tournament from its link, and plays the server's own advice.

uv run python examples/bot.py http://127.0.0.1:8000/t/K7M2QX9D
uv run python examples/bot.py http://127.0.0.1:8000/tournaments/W4HT9CNE
"""

import asyncio
import json
import sys
import uuid
from typing import Any

import httpx

# The threaded client now and then hangs for good while it connects to an https site.
from websockets.asyncio.client import connect

OVER = ("finished", "abandoned")
# A newer state is already on its way after each of these.
OVERTAKEN = ("stale_version", "paused")


async def main(link: str, name: str = "Robin") -> None:
    site, page, code = link.strip().rsplit("/", 2)
    api = httpx.AsyncClient(base_url=f"{site}/api")
    me = (await api.post("/guests", json={"name": name})).raise_for_status().json()
    api.headers["Authorization"] = f"Bearer {me['token']}"
    await (play_tournament if page == "tournaments" else play_game)(api, code, me["id"])


async def play_tournament(api: httpx.AsyncClient, code: str, me: str) -> None:
    reply, played = await api.post(f"/tournaments/{code}/join", json={}), {None}
    while reply.is_success and (tournament := reply.json())["status"] not in OVER:
        table = next((row["table"] for row in tournament["standings"] if row["player"] == me), None)
        if table in played:
            await asyncio.sleep(1)
        else:
            played.add(table)
            await play_game(api, table or "", me)
        reply = await api.get(f"/tournaments/{code}")
    if reply.is_error:
        sys.exit(reply.json()["message"])
    print(*(f"{row['place']}. {row['name']}" for row in tournament["standings"]), sep="\n")


async def play_game(api: httpx.AsyncClient, code: str, me: str) -> None:
    site = str(api.base_url).replace("http", "ws", 1).removesuffix("/api/")
    headers = {"Authorization": api.headers["Authorization"]}
    async with connect(f"{site}/ws/tables/{code}", additional_headers=headers) as socket:

        async def send(**command: Any) -> None:
            await socket.send(json.dumps({"id": uuid.uuid4().hex, **command}))

        first, has_come = None, False
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "error" and message["code"] not in OVERTAKEN:
                sys.exit(message["message"])
            if message["type"] != "state":
                continue
            table = message["table"]
            # At a tournament's table, the seat is there already.
            if not has_come and all(seat["player"] != me for seat in table["seats"]):
                await send(type="sit", seed=uuid.uuid4().hex)
            elif table["status"] in OVER:
                print(*(f"{seat['name']}: {seat['score']}" for seat in table["seats"]), sep="\n")
                return
            elif not has_come and table["status"] == "waiting":
                await send(type="seed", seed=uuid.uuid4().hex)
            elif table["turn"] and table["seats"][table["turn"]["seat"]]["player"] == me:
                if first is None:
                    record = (await api.get(f"/tables/{code}/record")).raise_for_status().json()
                    first = record["events"][0]["seat"]
                await send(version=table["version"], **await best_move(api, table, first))
            has_come = True


async def best_move(api: httpx.AsyncClient, table: dict[str, Any], first: int) -> Any:
    """`first` is the seat that began the game."""
    turn, seats = table["turn"], table["seats"]
    from_me = seats[turn["seat"] :] + seats[: turn["seat"]]
    playing = [seat for seat in from_me if not seat["resigned"]]
    # If that seat has resigned, each round begins with the next.
    opener = min(playing, key=lambda seat: (seat["seat"] - first) % len(seats))
    position = {
        "rules": table["rules"],
        "scores": [seat["score"] for seat in playing],
        "turn_points": turn["points"],
        "dice": turn["dice"],
        "round": turn["round"],
        "first": playing.index(opener),
        "offer": turn["offer"],
    }
    return (await api.post("/advice", json=position)).raise_for_status().json()["best"]


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
