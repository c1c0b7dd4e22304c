"""Passing a guest's seat to another device, which the site knows as another player."""

from django.core import signing

from farkelsite.accounts.models import Player
from farkelsite.accounts.names import key_of
from games.engine.refusals import WrongKind
from games.models import Seat, Status
from games.protocol.refusals import BadLink, CannotClaim, Why
from games.tables import durations
from games.tables.draft import Draft
from games.tables.edits import absence, hosting, membership, seating
from games.tables.state import TableState

# Links that were made with it are in people's hands, so it never changes.
_SALT = "games.handover"


def require_transferable(state: TableState, seat: Seat) -> None:
    state.require_private()
    if state.kind.fixed_seats:
        raise WrongKind
    state.require_status(Status.WAITING, Status.PLAYING)
    if seat not in state.people:
        raise CannotClaim(Why.not_playing)
    if seat.kind != "guest":
        raise CannotClaim(Why.account_seat)


def hand_over(draft: Draft, seat: Seat, player: Player) -> None:
    """The seat keeps its member, score, turn and host powers. Beside `player`'s, it is an extra."""
    require_transferable(draft, seat)
    table, former, was_own = draft.table, seat.player_id, not seat.local
    if former not in draft.barred:  # someone who is barred plays on, on any device
        draft.require_not_barred(player)
    membership.admit_seated(draft)
    seat.local = any(not own.local for own in draft.seats_of(player))
    seat.player_id, seat.kind = player.pk, "guest" if seat.local else player.kind
    seat.handovers += 1
    if seat.kind != "guest":
        seat.name = seating.distinct_name(player.name, (s for s in draft.seats if s is not seat))
    if not seat.local and key_of(seat.name) != key_of(player.name):
        assert seat.member_id is not None
        membership.add_device(draft, seat.member_id, player.pk, membership.BORROWED)
    membership.admit_seated(draft)
    if device := membership.device_of(draft, seat.member_id, player.pk):
        device.lost_seat = False
    if table.host_id == former and (was_own or all(s.player_id != former for s in draft.people)):
        hosting.make_host(draft, player.pk)
    for held in draft.held:
        if held.member_id == seat.member_id:
            held.player_id, held.local = player.pk, seat.local
    draft.requests = [request for request in draft.requests if request.seat_id != seat.pk]
    if table.status == Status.PLAYING:
        absence.come_back(draft, seat)
        if seat is draft.mover:
            table.waiting_since = draft.now


def account_taking_over(state: TableState, player: Player | None) -> Player | None:
    """The account that would own a seat handed to `player`. None if it would be an extra seat."""
    return player if player and not player.is_guest and not state.seat_of(player) else None


def link_token(state: TableState, player: Player) -> str:
    """Good for a while, and only until the seat next changes hands: so only once."""
    state.require_seat(player)
    seat = min(state.seats_of(player), key=lambda held: (held not in state.people, held.local))
    if not player.is_guest:
        raise CannotClaim(Why.log_in_there)
    require_transferable(state, seat)
    return signing.dumps([seat.pk, seat.handovers], salt=_SALT + state.table.code)


def seats_behind(state: TableState, token: str) -> list[Seat]:
    """All that the link's maker still plays for, their own seat first."""
    try:
        seat_id, handovers = signing.loads(
            token, salt=_SALT + state.table.code, max_age=durations.HANDOVER_LINK_LIFE
        )
    except signing.SignatureExpired:
        raise BadLink(Why.link_expired) from None
    except signing.BadSignature:
        raise BadLink(Why.link_incomplete) from None
    seat = next((s for s in state.seats if (s.pk, s.handovers) == (seat_id, handovers)), None)
    if seat is None:
        raise BadLink(Why.link_used)
    require_transferable(state, seat)
    return [seat, *(s for s in state.people if s.player_id == seat.player_id and s is not seat)]
