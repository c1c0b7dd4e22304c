"""How the rest of the site hears what happens at tables, which import none of it."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple
from uuid import UUID

from games.tables.draft import Draft
from games.tables.state import TableState

Subscriber = Callable[[Draft], None]


class Happening(Enum):
    # Someone has sat down in the waiting room, or left it.
    SEATS_CHANGED = auto()
    STARTED = auto()
    # Also as the game starts.
    TURN_PASSED = auto()
    # Also when a waiting room closes, which has no `game`.
    ENDED = auto()
    # A score pad that had ended has been corrected. If it is still over, ENDED happens again too.
    ENDING_UNDONE = auto()
    # A waiting room has begun to hold seats: for an invitation, or at a rematch.
    SEATS_HELD = auto()
    # Someone has asked for a seat, or to be let in.
    SEAT_REQUESTED = auto()

    # The rest happen only in games over days.
    CONTINUED_OVER_DAYS = auto()
    # A person's days have begun to run: the turn has passed, or the game resumed or continued.
    TURN_CLOCK_STARTED = auto()
    REMINDED = auto()
    NUDGED = auto()
    # A claim was granted. The device that can undo it has `lost_seat`.
    SEAT_MOVED = auto()


class _Subscription(NamedTuple):
    happening: Happening
    when: Callable[[TableState], object]
    subscriber: Subscriber


_subscriptions: list[_Subscription] = []


def subscribe(
    happening: Happening, when: Callable[[TableState], object]
) -> Callable[[Subscriber], Subscriber]:
    """The subscriber runs once, in the change's transaction, if `when` is true of the new state.

    It may write on the draft's seats. Whatever need not be atomic, it should leave to a job.
    """

    def register(subscriber: Subscriber) -> Subscriber:
        _subscriptions.append(_Subscription(happening, when, subscriber))
        return subscriber

    return register


def subscribers_to(draft: Draft) -> list[Subscriber]:
    happened = set(_happenings(draft))
    return [s.subscriber for s in _subscriptions if s.happening in happened and s.when(draft)]


def _happenings(draft: Draft) -> Iterator[Happening]:
    if not draft.game and len(draft.seats) != len(draft.before.seats):
        yield Happening.SEATS_CHANGED
    if draft.game and not draft.before.game:
        yield Happening.STARTED
    if (turn := draft.turn_id) and turn != draft.before.turn_id:
        yield Happening.TURN_PASSED
    corrected = draft.before.table.is_over and draft.game is not draft.before.game
    if corrected:
        yield Happening.ENDING_UNDONE
    if draft.table.is_over and (corrected or not draft.before.table.is_over):
        yield Happening.ENDED
    if draft.held and any(held.pk is None for held in draft.awaited):
        yield Happening.SEATS_HELD
    if draft.requests and draft.requests[-1].pk is None:
        yield Happening.SEAT_REQUESTED
    if not draft.kind.played_together:
        yield from _happenings_over_days(draft, draft.before)


def _happenings_over_days(draft: Draft, before: TableState) -> Iterator[Happening]:
    mover, was = draft.mover, before.mover
    if before.game and before.kind.played_together:
        yield Happening.CONTINUED_OVER_DAYS
    if mover and mover.turn_ends_at:
        if not was or (was.pk, was.turn_ends_at) != (mover.pk, mover.turn_ends_at):
            yield Happening.TURN_CLOCK_STARTED
        elif mover.nudged_at != was.nudged_at:
            yield Happening.NUDGED
        elif draft.table.reminded and not before.table.reminded:
            yield Happening.REMINDED
    holders = {seat.player_id for seat in before.seats}
    if (_lost_seats(draft) - _lost_seats(before)) & holders:
        yield Happening.SEAT_MOVED


def _lost_seats(state: TableState) -> set[UUID]:
    return {device.player_id for device in state.devices if device.lost_seat}
