"""Who sits where, and which seats are held."""

from collections.abc import Collection, Iterable
from itertools import count
from uuid import UUID

from farkelsite.accounts.looks import BOT_AVATAR
from farkelsite.accounts.models import Player
from farkelsite.accounts.names import BOT_NAMES
from farkelsite.text import folded
from games.engine import TableFull
from games.models import Entrant, HeldSeat, Seat, Status
from games.protocol.refusals import CannotClaim, NoSuchPlayer, Why
from games.strategy.bots.levels import Level
from games.tables.draft import Draft
from games.tables.edits import hosting, looks, membership
from games.tables.state import TableState


def sit(draft: Draft, player: Player, seed: str | None = None) -> Seat:
    draft.require_status(Status.WAITING)
    if seat := draft.seat_of(player):
        return seat
    table = draft.table
    draft.kind.require_may_sit(draft, player)
    party = held_for(draft, player)
    if not party:
        require_not_seated_elsewhere(draft, player)
    first = party[0] if party else None
    # A device may have only extra seats, once its owner has moved to another.
    if first and first.local and first.player_id == player.pk:
        seat = _take_held_extra_seat(draft, player, first)
    else:
        member = draft.member(first.member_id) if first else None
        borrower = member in membership.members_on(draft, player.pk, membership.BORROWED)
        name = member.name if member and borrower else player.name
        member = member or membership.owner_of(draft, player.pk, name)
        if member and not borrower and membership.is_someone_else(player, member):
            member = membership.owner_or_newcomer(draft, player)
            if first:
                first.member_id = member.pk
        seat = add_seat(draft, name, first.number if first else None, None if borrower else player)
        seat.player_id, seat.kind = player.pk, "guest" if borrower else player.kind
        seat.member_id = member.pk if member else None
    seat.seed = seed or ""
    for held in party[1:][: table.max_seats - len(draft.seats)]:
        _take_held_extra_seat(draft, player, held)
    if (first and first.host) or (table.host_id is None and draft.kind.has_host):
        hosting.make_host(draft, player.pk)
    return seat


def require_not_seated_elsewhere(state: TableState, player: Player) -> None:
    """Under another name, it is someone else who has picked up the device."""
    owner = membership.named(player.name, membership.members_on(state, player.pk, membership.OWN))
    if owner and not membership.unseated(state, [owner]):
        raise CannotClaim(Why.seated_elsewhere)


def held_for(state: TableState, player: Player) -> list[HeldSeat]:
    """The free seats that are held for this device, or else for its owner on another."""
    seated = {seat.member_id for seat in state.seats}
    standing = (held for held in state.held if not held.declined)
    free = sorted((h for h in standing if h.member_id not in seated), key=lambda h: h.local)
    owner = membership.owner_of(state, player.pk, player.name)
    here = [held for held in free if held.player_id == player.pk]
    return here or [held for held in free if owner and held.member_id == owner.pk]


def _take_held_extra_seat(draft: Draft, player: Player, held: HeldSeat) -> Seat:
    seat = add_extra_seat(draft, player, draft.member(held.member_id).name, held.number)
    seat.member_id = held.member_id
    return seat


def add_extra_seat(draft: Draft, player: Player, name: str, number: int | None = None) -> Seat:
    seat = add_seat(draft, name, number)
    seat.player_id, seat.kind, seat.local = player.pk, "guest", True
    return seat


def seat_bot(draft: Draft, level: Level, number: int | None = None) -> Seat:
    draft.require_status(Status.WAITING)
    seat = add_seat(draft, BOT_NAMES[level], number)
    seat.bot, seat.avatar = level, BOT_AVATAR
    return seat


def hold_seats(draft: Draft, seats: Iterable[Seat], host: UUID | None = None) -> None:
    """Keep these members' places round the table. `host` takes charge on sitting down."""
    draft.held = [
        HeldSeat(
            table_id=draft.table.code,
            number=seat.number,
            member_id=seat.member_id,
            player_id=seat.player_id,
            local=seat.local,
            colour=seat.colour,
            avatar=seat.avatar,
            # Whoever keeps a score pad may have only other people's seats.
            host=seat.player_id == host and (draft.kind.real_dice or not seat.local),
        )
        for seat in seats
        if seat.member_id and seat.player_id
    ]


def invite(draft: Draft, players: Iterable[Player]) -> None:
    """Hold a seat for each, after those who are seated."""
    membership.admit_seated(draft)
    for number, player in enumerate(players, start=len(draft.seats)):
        member = membership.vouch_for(draft, player, same_person=False)
        place = {"table_id": draft.table.code, "number": number}
        draft.held.append(HeldSeat(**place, member_id=member.pk, player_id=player.pk))


def stop_waiting(draft: Draft, name: str) -> None:
    draft.require_status(Status.WAITING)
    freed = [held for held in draft.awaited if draft.member(held.member_id).name == name]
    if not freed:
        raise NoSuchPlayer
    draft.held = [held for held in draft.held if held not in freed]
    # The seat is meant for someone else, so the game must not begin without them.
    draft.table.starts_itself = False


def free_held_seats(draft: Draft) -> None:
    awaited = draft.awaited
    draft.held = [held for held in draft.held if held not in awaited]


def vacate(draft: Draft, seat: Seat) -> None:
    """The extra seats on a device go with its owner's."""
    draft.require_status(Status.WAITING)
    owner = None if seat.local else seat.player_id
    leaving = [s for s in draft.seats if s is seat or (owner and s.player_id == owner)]
    hosting.pass_on(draft, leaving)
    draft.seats = [s for s in draft.seats if s not in leaving]
    draft.requests = [r for r in draft.requests if r.seat_id not in {s.pk for s in leaving}]
    gone = {s.member_id for s in leaving}
    draft.held = [held for held in draft.held if held.member_id not in gone]
    if not hosting.heirs(draft):  # or the nudge would make the next to sit down host
        draft.table.nudged_at = None
    draft.table.waiting_since = draft.now


def unseat(draft: Draft, player_ids: Collection[UUID]) -> None:
    while seat := next((s for s in draft.seats if s.player_id in player_ids), None):
        vacate(draft, seat)


def distinct_name(name: str, others: Iterable[Seat | Entrant]) -> str:
    taken = {folded(other.name) for other in others}
    candidates = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(candidate for candidate in candidates if folded(candidate) not in taken)


def add_seat(
    draft: Draft, name: str, number: int | None = None, person: Player | None = None
) -> Seat:
    """With the `number` of a seat that is held, or else at the end, if the holds leave room.

    It has the colour and avatar of the `person`, if it is to be their own.
    """
    table = draft.table
    if len(draft.seats) >= table.max_seats:
        raise TableFull
    if number is None:
        if len(draft.seats) + len(draft.awaited) >= table.max_seats:
            raise TableFull(Why.seats_held)
        taken = [seat.number for seat in draft.seats] + [held.number for held in draft.held]
        number = max(taken, default=-1) + 1
    name = distinct_name(name, draft.seats)
    seat = Seat(table_id=table.code, number=number, name=name, real_dice=draft.kind.real_dice)
    seat.unfinished = True
    draft.seats = sorted([*draft.seats, seat], key=lambda seat: seat.number)
    looks.dress_newcomer(draft, seat, person)
    if table.status == Status.WAITING:
        table.waiting_since = draft.now
    return seat
