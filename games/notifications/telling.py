"""Who is told of what happens at a table."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from games.models import SeatRequest
from games.notifications import mail, notices, push
from games.notifications.notices import Notice
from games.tables.draft import Draft
from games.tables.state import TableState
from games.tables.subscriptions import Happening, subscribe

# For an open page to take its player to their table.
_TIME_TO_COME = timedelta(seconds=4)


def tell(
    players: Iterable[UUID | None],
    notice: Notice,
    draft: Draft,
    detail: str = "",
    wait: timedelta = timedelta(),
) -> None:
    """For a subscriber. It only writes jobs."""
    if ids := {player for player in players if player}:
        push.ask_for(ids, notice, draft.table.code, detail, wait)
        if notice.awaits == "turn":
            mail.ask_for(ids, notice, draft.table.code, detail)


def _over_days(state: TableState) -> bool:
    return not state.kind.played_together


def _among_friends(state: TableState) -> bool:
    """Those with real dice are in one room already."""
    return not state.table.public and not state.kind.real_dice


@subscribe(Happening.TURN_CLOCK_STARTED, when=_over_days)
def turn_clock_started(draft: Draft) -> None:
    _tell_mover(notices.your_turn, draft)


@subscribe(Happening.REMINDED, when=_over_days)
def reminded(draft: Draft) -> None:
    _tell_mover(notices.reminder, draft)


@subscribe(Happening.NUDGED, when=_over_days)
def nudged(draft: Draft) -> None:
    _tell_mover(notices.nudge, draft)


@subscribe(Happening.ENDED, when=lambda state: _over_days(state) and state.game)
def ended(draft: Draft) -> None:
    tell((seat.player_id for seat in draft.seats), notices.result, draft)


@subscribe(Happening.CONTINUED_OVER_DAYS, when=_over_days)
def continued(draft: Draft) -> None:
    tell((seat.player_id for seat in draft.people), notices.continued, draft)


@subscribe(Happening.SEATS_CHANGED, when=_among_friends)
def seats_changed(draft: Draft) -> None:
    before = draft.before
    for friend in _players_at(draft) - _players_at(before):
        tell([before.table.host_id], notices.sat_down, draft, str(friend))


@subscribe(Happening.SEATS_CHANGED, when=lambda state: state.table.tournament_id)
# With real dice there is no waiting room.
@subscribe(Happening.STARTED, when=lambda state: state.table.tournament_id and state.kind.real_dice)
def round_seated(draft: Draft) -> None:
    tell(_players_at(draft), notices.round_seated, draft, wait=_TIME_TO_COME)


@subscribe(Happening.SEATS_HELD, when=_among_friends)
def seats_held(draft: Draft) -> None:
    invited = (held.player_id for held in draft.awaited if held.pk is None)
    tell(invited, notices.invitation, draft)


@subscribe(Happening.SEAT_REQUESTED, when=_over_days)
def seat_requested(draft: Draft) -> None:
    request = draft.requests[-1]
    judges = {seat.player_id for seat in draft.people}
    if request.kind == SeatRequest.Kind.JOIN:
        judges = {draft.table.host_id}
    tell(judges - {request.player_id}, notices.seat_request, draft, str(request.number))


@subscribe(Happening.SEAT_MOVED, when=_over_days)
def seat_moved(draft: Draft) -> None:
    known = {device.pk for device in draft.before.devices if device.lost_seat}
    losers = (d.player_id for d in draft.devices if d.lost_seat and d.pk not in known)
    tell(losers, notices.seat_moved, draft)


def _tell_mover(notice: Notice, draft: Draft) -> None:
    assert draft.mover is not None
    tell([draft.mover.player_id], notice, draft, notices.turn_in(draft))


def _players_at(state: TableState) -> set[UUID]:
    return {seat.player_id for seat in state.seats if seat.player_id}
