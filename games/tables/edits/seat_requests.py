"""Asking the players at a private table for a seat, or to be shown in from an older link."""

from datetime import datetime

from farkelsite.accounts.models import Player
from games.engine import MAX_SEATS, NotSeated, TableFull, WrongStatus
from games.engine.refusals import WrongKind
from games.models import Seat, SeatRequest, Status
from games.protocol.refusals import AlreadyAsked, CannotClaim, NoSuchRequest, RateLimited, Why
from games.tables import durations
from games.tables.draft import Draft
from games.tables.edits import handover, membership, playing, seating
from games.tables.state import TableState

_MOST_REQUESTS = 8

Kind = SeatRequest.Kind


def current(state: TableState, site_time: datetime) -> list[SeatRequest]:
    too_late = Kind.JOIN if state.game and not state.game.takes_latecomers else None
    return [r for r in state.requests if r.lapses_at > site_time and r.kind != too_late]


def file(draft: Draft, kind: Kind, seat_id: int | None = None) -> None:
    """A player has one request at a time: a different one replaces it."""
    player, standing = draft.player, current(draft, draft.now)
    if draft.kind.fixed_seats:
        raise WrongKind
    draft.require_not_barred(player)
    others = [request for request in standing if request.player_id != player.pk]
    for earlier in (request for request in standing if request.player_id == player.pk):
        if earlier.declined:
            raise AlreadyAsked(Why.declined)
        if (earlier.kind, earlier.seat_id) == (kind, seat_id):
            raise AlreadyAsked
    if len(others) >= _MOST_REQUESTS:
        raise RateLimited((min(other.lapses_at for other in others) - draft.now).total_seconds())
    membership.form_group(draft)
    request = SeatRequest(
        table_id=draft.table.code,
        number=draft.table.version + 1,
        player_id=player.pk,
        name=player.name,
        kind=kind,
        seat_id=seat_id,
        lapses_at=draft.now + draft.kind.request_life(draft),
    )
    draft.requests = [*others, request]


def answer(
    draft: Draft, number: int, asker: Player | None, *, approved: bool, same_person: bool
) -> None:
    """Any other player may vouch for someone. Only the host gives a latecomer a seat."""
    judge = draft.player
    if not any(seat in draft.people for seat in draft.seats_of(judge)):
        raise NotSeated
    draft.require_status(Status.WAITING, Status.PLAYING)
    draft.requests = current(draft, draft.now)
    request = next((request for request in draft.requests if request.number == number), None)
    if not request or not asker or request.declined:
        raise NoSuchRequest
    if request.kind == Kind.JOIN:
        draft.require_host(judge)
    if asker == judge:
        raise CannotClaim(Why.own_request)
    if not approved:
        request.declined, request.lapses_at = True, draft.now + durations.REFUSAL_STANDS
        return
    draft.requests.remove(request)
    if request.kind == Kind.KNOCK:
        membership.vouch_for(draft, asker, same_person=same_person)
    elif request.seat_id is None:
        require_room_for(draft, asker)
        playing.seat_latecomer(draft, asker, same_person=same_person)
    else:
        _grant_claim(draft, draft.require_seat_id(request.seat_id), asker)


def _grant_claim(draft: Draft, seat: Seat, asker: Player) -> None:
    """Over days its holder may be asleep, and unable to object. So they can take it back."""
    holder = seat.player_id
    handover.hand_over(draft, seat, asker)
    device = membership.device_of(draft, seat.member_id, holder)
    if device and not draft.kind.played_together and holder != draft.player.pk:
        device.lost_seat = True


def require_room_for(state: TableState, player: Player) -> None:
    state.require_private()
    game = state.require_game()
    state.kind.require_may_sit(state, player)
    if state.seat_of(player):
        raise CannotClaim(Why.seated)
    seating.require_not_seated_elsewhere(state, player)
    if not game.takes_latecomers:
        raise WrongStatus(Why.too_late_to_join)
    if len(state.seats) == MAX_SEATS:
        raise TableFull
