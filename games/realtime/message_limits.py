"""How fast a socket may send. Counted in this process's memory, since every move passes here."""

from dataclasses import dataclass
from math import ceil
from time import monotonic

from django.conf import settings

from games.protocol.refusals import RateLimited

# A move that is accepted pays for itself and a few messages more, so no game is too fast.
EARNED_BY_A_MOVE = 8
_TIDY_SECONDS = 60


class Flooding(RateLimited):
    """So many messages were refused that the socket is to be closed."""


@dataclass(slots=True)
class _Bucket:
    tokens: float
    filled_at: float


class Rate:
    """Token buckets: a key may take `burst` at once, and regains `per_second`."""

    def __init__(self, per_second: int, burst: int) -> None:
        self.per_second, self.burst = per_second, burst
        self._buckets: dict[str, _Bucket] = {}
        self._tidied_at = monotonic()

    def take(self, key: str) -> float:
        """Returns 0, or else takes nothing and returns the seconds to wait."""
        now = monotonic()
        if now - self._tidied_at > _TIDY_SECONDS:
            self._tidied_at = now
            self._buckets = {k: b for k, b in self._buckets.items() if not self._fill(b, now)}
        bucket = self._buckets.get(key) or self._buckets.setdefault(key, _Bucket(self.burst, now))
        self._fill(bucket, now)
        if bucket.tokens < 1:
            return ceil((1 - bucket.tokens) / self.per_second * 100) / 100
        bucket.tokens -= 1
        return 0

    def give_back(self, key: str, tokens: int) -> None:
        if bucket := self._buckets.get(key):
            bucket.tokens += tokens

    def _fill(self, bucket: _Bucket, now: float) -> bool:
        """Returns whether it is full, and so no different from a new one."""
        regained = (now - bucket.filled_at) * self.per_second
        bucket.tokens, bucket.filled_at = min(bucket.tokens + regained, self.burst), now
        return bucket.tokens == self.burst


class MessageRates:
    """The buckets that all of a process's sockets draw on."""

    def __init__(self) -> None:
        self.by_sender = Rate(per_second=20, burst=100)
        self.by_address = Rate(per_second=150, burst=1000)
        self.refusals = Rate(per_second=50, burst=2000)


class MessageLimit:
    """One socket's limit. A player's sockets share it, so connecting again gains nothing."""

    def __init__(
        self, rates: MessageRates, address: str, player_id: str | None, socket_id: str
    ) -> None:
        self._rates = rates
        self._address, self._sender = address, player_id or socket_id
        # The nameless can always connect afresh, and must not use up what players need.
        self._crowd = address if player_id else f"{address} nameless"
        self._last_paid = 0
        self._applies: bool = settings.RATE_LIMITS

    def spend(self) -> None:
        """Count one message. Raises `RateLimited`, or in the end `Flooding`."""
        if not self._applies:
            return
        rates = self._rates
        if wait := rates.by_sender.take(self._sender) or rates.by_address.take(self._crowd):
            raise Flooding(wait) if rates.refusals.take(self._address) else RateLimited(wait)

    def reward_move(self, version: int) -> None:
        # A move that is sent again is acked again, but earns nothing.
        if version > self._last_paid:
            self._last_paid = version
            self._rates.by_sender.give_back(self._sender, EARNED_BY_A_MOVE)
            self._rates.by_address.give_back(self._crowd, EARNED_BY_A_MOVE)
