"""A review as one person reads it: whom it is about, and who is "you"."""

from typing import NamedTuple, Self

from farkelsite.accounts.models import Player
from farkelsite.accounts.names import shown
from games.strategy.reviewing.verdicts import luck_share
from games.tables.edits.membership import person_in
from games.tables.state import TableState
from games.wording.reviews import Json, review_in_words, unit_of
from games.wording.summaries import seat_in_words


class Reader(NamedTuple):
    # The seats on their device, and their own, which leaves out those of others who share it.
    on_device: list[int]
    own: list[int]

    @classmethod
    def of(cls, state: TableState, player: Player | None) -> Self:
        if player is None:
            return cls([], [])
        own = [seat.number for seat in state.seats if person_in(state, seat) == player.pk]
        return cls([seat.number for seat in state.seats if seat.player_id == player.pk], own)

    @property
    def you(self) -> int | None:
        """Nobody on a shared device, since any of its players may be looking."""
        return self.own[0] if len({*self.own, *self.on_device}) == len(self.own) == 1 else None

    def subject(self, state: TableState) -> int:
        """Whom the first screen is about. For a watcher, the person who did best."""
        assert state.game is not None
        nearest = (self.own, self.on_device, [s.number for s in state.seats if not s.bot])
        return min(state.game.ranking(), key=lambda seat: [seat not in seats for seats in nearest])


def review_for(reader: Reader, state: TableState, codes: Json) -> Json:
    assert state.game is not None
    review, unit = review_in_words(state.rules, codes), unit_of(codes)
    for worded, seat in zip(review["seats"], state.seats, strict=True):
        # Between the marks by which static/js/lib/names.js knows a name.
        name = None if seat.number == reader.you else f"\u2068{shown(seat.name)}\u2069"
        worded |= seat_in_words(state.rules, codes, seat.number, name)
    own = (made for seat in reader.own for made in review["seats"][seat]["decisions"])
    return review | {
        "luck_share": _luck_share(codes, state.game.winner),
        "can_try_again": any(unit.is_costly(made["cost"]) for made in own),
    }


def _luck_share(codes: Json, winner: int | None) -> float | None:
    if winner is None or len(codes["seats"]) == 1:
        return None
    seat = codes["seats"][winner]
    return luck_share(seat["luck"], seat["gifts"] - seat["errors"], seat["other"])
