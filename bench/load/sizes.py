"""How large and how long each measure is. Every field is an option of `scripts/bench`."""

from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


def _size(default: T, meaning: str) -> T:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True)
class Sizes:
    rounds: int = _size(5, "rounds of each comparison")
    tables: int = _size(50, "tables for throughput and latency")
    warm_moves: int = _size(20, "moves at each table before the rounds")
    throughput_seconds: float = _size(2.0, "a round at saturation")
    rate: float = _size(100.0, "moves a second for latency")
    latency_seconds: float = _size(4.0, "a round at that rate")
    bot_tables: int = _size(100, "tables for bots")
    watchers: int = _size(1000, "watchers for fanout")
    fanout_moves: int = _size(4, "moves in a round of fanout")
    idle_sockets: int = _size(5000, "sockets for memory")
    games: int = _size(7, "whole games for length")
    crowd: int = _size(4000, "tables for scale, idle and soak")
    idle_games: int = _size(50_000, "games over days beside them in soak")
    move_every: float = _size(5.0, "seconds between moves at each of them")
    ping_every: float = _size(25.0, "seconds between each socket's pings")
    visitors: int = _size(200, "lobby visitors for soak and reconnect")
    scale_seconds: float = _size(3.0, "a round of scale")
    idle_seconds: float = _size(20.0, "each third of idle")
    soak_seconds: float = _size(600.0, "the whole soak")
    reconnect_tables: int = _size(2000, "tables for reconnect")


BRIEF = Sizes(
    rounds=3,
    throughput_seconds=2,
    latency_seconds=2,
    idle_sockets=1000,
    games=3,
    crowd=400,
    idle_games=5000,
    reconnect_tables=400,
    idle_seconds=10,
    soak_seconds=30,
)
