"""Tournaments, sent to the sockets that follow them.

They are read once a second, however many follow, so a move at a table costs this nothing.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from games.models import Tournament
from games.protocol import shapes
from games.protocol.encoding import encode
from games.realtime.lobby.listener import Listener
from games.runtime.site_clock import Now, SiteClock
from games.runtime.threads import Pool
from games.tournaments.snapshots import scores_at, snapshot_of

_Scores = dict[str, shapes.TournamentTable]


@dataclass
class _Following:
    code: str
    wants_scores: bool
    # What it was last told.
    version: int = -1
    scores: _Scores = field(default_factory=dict)


class TournamentFeed:
    def __init__(self, clock: SiteClock, pool: Pool) -> None:
        self._clock, self._pool = clock, pool
        self._followers: dict[Listener, _Following] = {}

    def follow(self, socket: Listener, code: str, *, scores: bool) -> None:
        self._followers[socket] = _Following(code, scores)

    def leave(self, socket: Listener) -> None:
        self._followers.pop(socket, None)

    async def refresh(self) -> None:
        if not self._followers:
            return
        by_code = defaultdict(list)
        for socket, following in self._followers.items():
            by_code[following.code].append((socket, following))
        with_scores = {each.code for each in self._followers.values() if each.wants_scores}
        now = await self._clock.now()
        tournaments, scores = await self._pool.run(_read, list(by_code), with_scores, now)
        for tournament in tournaments:
            text = ""
            for socket, following in by_code[tournament["code"]]:
                if following.version != tournament["version"]:
                    following.version = tournament["version"]
                    text = text or encode({"type": "tournament", "tournament": tournament})
                    await socket.push(text)
            if tournament["code"] in with_scores:
                theirs = {code: scores[code] for code in tournament["tables"]}
                await _share_scores(theirs, by_code[tournament["code"]])


async def _share_scores(scores: _Scores, followers: list[tuple[Listener, _Following]]) -> None:
    """Nearly all were last told the same, so they are sent the same difference."""
    texts: dict[int, tuple[_Scores, str]] = {}
    for socket, following in followers:
        if following.wants_scores:
            told, following.scores = following.scores, scores
            if id(told) not in texts:
                news = [table for code, table in scores.items() if table != told.get(code)]
                text = encode({"type": "tournament_scores", "tables": news}) if news else ""
                texts[id(told)] = told, text
            if text := texts[id(told)][1]:
                await socket.push(text)


def _read(
    codes: list[str], with_scores: Collection[str], now: Now
) -> tuple[list[shapes.Tournament], _Scores]:
    found = [snapshot_of(row, now) for row in Tournament.objects.filter(code__in=codes)]
    tables = [table for each in found if each["code"] in with_scores for table in each["tables"]]
    return found, scores_at(tables)
