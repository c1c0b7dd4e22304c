"""Who is who in a group, and who has won most.

A member gains a device by a handover link, an approved request or logging in. A name that someone
types only chooses among the members that their device has already, or makes a new one.
"""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

import regex

from farkelsite.accounts.models import Player
from farkelsite.accounts.names import key_of, unmarked
from games.models import Device, Member, Seat
from games.runtime.site_clock import Now
from games.tables import durations
from games.tables.draft import Draft
from games.tables.state import TableState

EXTRA, BORROWED, OWN = Device.Role


class Wins(NamedTuple):
    member_id: UUID
    name: str
    wins: int


def members_on(state: TableState, player_id: UUID | None, *roles: int) -> list[Member]:
    """Those for whom this device has one of these roles, the latest first."""
    devices = (d for d in reversed(state.devices) if d.player_id == player_id and d.role in roles)
    return [state.member(device.member_id) for device in devices]


def unseated(state: TableState, members: Iterable[Member]) -> list[Member]:
    seated = {seat.member_id for seat in state.seats}
    return [member for member in members if member.pk not in seated]


def named(name: str, members: Iterable[Member]) -> Member | None:
    return next((member for member in members if key_of(member.name) == key_of(name)), None)


def owner_of(state: TableState, player_id: UUID | None, name: str) -> Member | None:
    """The member who would sit down from this device under `name`, of those with no seat."""
    members = unseated(state, members_on(state, player_id, OWN))
    return named(name, members) or next(iter(members), None)


def is_someone_else(player: Player, member: Member) -> bool:
    """Whether another guest has picked up the member's device. "Queen Ada" is still Ada."""
    new, old = unmarked(player.name), unmarked(member.name)
    return player.is_guest and not _starts_a_word(new, old) and not _starts_a_word(old, new)


def _starts_a_word(part: str, name: str) -> bool:
    """Only at a word's start, so Brian is not Ian. In a script without capitals, anywhere."""
    return bool(regex.search(r"(?<!\p{Cased})" + regex.escape(part), name))


def owner_or_newcomer(draft: Draft, player: Player) -> Member:
    """The member who is at the device now. Someone new there does not inherit its wins."""
    owner = owner_of(draft, player.pk, player.name)
    if owner is None or is_someone_else(player, owner):
        owner = new_member(draft, player.name)
        add_device(draft, owner.pk, player.pk, OWN)
    return owner


def is_borrowed(state: TableState, seat: Seat) -> bool:
    return seat.member_id in {member.pk for member in members_on(state, seat.player_id, BORROWED)}


def person_in(state: TableState, seat: Seat) -> UUID | None:
    """The player whose game it is: for a seat on a borrowed device, the one that it came from."""
    if seat.local:
        return None
    if not is_borrowed(state, seat):
        return seat.player_id
    own = (d for d in reversed(state.devices) if (d.member_id, d.role) == (seat.member_id, OWN))
    return next((device.player_id for device in own), None)


def plays_elsewhere(state: TableState, player: Player | None) -> bool:
    """Whether this device has no seat because its person has theirs on another."""
    if player is None or state.seat_of(player):
        return False
    members = members_on(state, player.pk, OWN)
    return bool(members) and not unseated(state, members)


def belongs(state: TableState, player: Player | None) -> bool:
    if player is None or state.seat_of(player):
        return player is not None
    members = members_on(state, player.pk, *Device.Role)
    return any(member.admitted for member in members) and player.pk not in state.barred


def ended_long_ago(state: TableState, now: Now) -> bool:
    ended_at = state.table.ended_at
    return ended_at is not None and now.wall - ended_at > durations.SAME_EVENING


def form_group(draft: Draft) -> str:
    code = draft.table.group_id = draft.table.group_id or draft.table.code
    return code


def new_member(draft: Draft, name: str) -> Member:
    draft.members.append(Member(group_id=form_group(draft), name=name))
    return draft.members[-1]


def device_of(state: TableState, member_id: UUID | None, player_id: UUID | None) -> Device | None:
    wanted = (member_id, player_id)
    return next((d for d in state.devices if (d.member_id, d.player_id) == wanted), None)


def add_device(draft: Draft, member_id: UUID, player_id: UUID, role: int) -> Device:
    if device := device_of(draft, member_id, player_id):
        device.role = max(device.role, role)
        return device
    draft.devices.append(Device(member_id=member_id, player_id=player_id, role=role))
    return draft.devices[-1]


def member_in(draft: Draft, seat: Seat) -> Member:
    """The seat's member, who is new if the group has not met them."""
    if seat.member_id is None:
        seat.member_id = (_known_member(draft, seat) or new_member(draft, seat.name)).pk
    member = draft.member(seat.member_id)
    if seat.player_id and member not in members_on(draft, seat.player_id, BORROWED):
        add_device(draft, member.pk, seat.player_id, EXTRA if seat.local else OWN)
    return member


def _known_member(state: TableState, seat: Seat) -> Member | None:
    if seat.bot:
        people = {device.member_id for device in state.devices}
        return named(seat.name, unseated(state, (m for m in state.members if m.pk not in people)))
    if seat.local:
        return named(seat.name, unseated(state, members_on(state, seat.player_id, EXTRA)))
    return owner_of(state, seat.player_id, seat.name)


def admit_seated(draft: Draft) -> None:
    """Count everyone now seated as one of the group."""
    for seat in draft.seats:
        member = member_in(draft, seat)
        member.name, member.admitted = seat.name, True


def namesake(state: TableState, player_id: UUID, name: str) -> Member | None:
    """The absent member whom a device that is new to the group may belong to."""
    if owner_of(state, player_id, name):
        return None
    barred = {bar.member_id for bar in state.bars}
    absent = (m for m in unseated(state, state.members) if m.admitted and m.pk not in barred)
    return named(name, absent)


def vouch_for(draft: Draft, player: Player, *, same_person: bool) -> Member:
    """Let someone in: as their namesake, if a player says that they are the same person."""
    member = namesake(draft, player.pk, player.name) if same_person else None
    member = member or owner_or_newcomer(draft, player)
    member.admitted = True
    add_device(draft, member.pk, player.pk, OWN)
    return member


def tally(state: TableState) -> list[Wins]:
    """The group's wins up to and including this game, most first."""
    before = {row.member_id: row.wins for row in state.tally}
    played = [
        Wins(s.member_id, s.name, before.pop(s.member_id, 0) + (state.game.winner == s.number))
        for s in state.seats
        if state.game and s.member_id
    ]
    absent = [Wins(r.member_id, r.name, r.wins) for r in state.tally if r.member_id in before]
    return sorted(absent + played, key=lambda entry: -entry.wins)
