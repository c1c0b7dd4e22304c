"""Commands that keep a table right when one of its players changes. Each is safe to repeat."""

from dataclasses import dataclass

from farkelsite.accounts.models import Player
from farkelsite.accounts.names import key_of, marked_as_guest
from farkelsite.text import folded
from games.models import Bar, HeldSeat, Member, Seat, Status
from games.tables.commands.base import Command
from games.tables.draft import Draft
from games.tables.edits import bars, membership, playing
from games.tables.edits.membership import EXTRA, OWN
from games.tables.edits.seating import distinct_name


@dataclass
class Rename(Command):
    """Show the player by their present name and kind. Extra and borrowed seats keep their own."""

    player: Player

    def edit(self, draft: Draft) -> None:
        player = self.player
        for seat in (seat for seat in draft.seats_of(player) if not seat.local):
            if seat.member_id and membership.is_borrowed(draft, seat):
                if key_of(seat.name) not in (
                    key_of(player.name),
                    key_of(marked_as_guest(player.name)),
                ):
                    continue
                # It is the borrower who has logged in.
                membership.add_device(draft, seat.member_id, player.pk, OWN)
            others = [other for other in draft.seats if other is not seat]
            for other in others:
                same = folded(other.name) == folded(player.name)
                if same and other.kind == "guest" and not player.is_guest:
                    other.name = distinct_name(marked_as_guest(other.name), draft.seats)
            seat.name, seat.kind = distinct_name(player.name, others), player.kind
        _rename_members(draft, membership.members_on(draft, player.pk, OWN)[:1], player.name)
        for request in draft.requests:
            if request.player_id == player.pk:
                request.name = player.name


@dataclass
class Withdraw(Command):
    """Leave the waiting room or resign the game, so that nobody is left waiting."""

    player: Player

    def edit(self, draft: Draft) -> None:
        may_leave = draft.table.status == Status.WAITING and not draft.kind.fixed_seats
        if may_leave and draft.seat_of(self.player):
            playing.leave(draft, self.player)
        for seat in draft.people:
            if seat.player_id == self.player.pk and draft.table.status == Status.PLAYING:
                playing.resign(draft, seat.number, "stand_in")
        draft.held = [held for held in draft.held if held.player_id != self.player.pk]
        draft.requests = [r for r in draft.requests if r.player_id != self.player.pk]


class Anonymise(Rename):
    """For a deleted account, whose name is gone already: also its device's extra seats."""

    def edit(self, draft: Draft) -> None:
        player = self.player
        for seat in draft.seats_of(player):
            seat.rating, seat.in_rematch = None, False
            if seat.local:
                seat.name = distinct_name(player.name, (s for s in draft.seats if s is not seat))
        elsewhere = {device.member_id for device in draft.devices if device.player_id != player.pk}
        extras = [
            m for m in membership.members_on(draft, player.pk, EXTRA) if m.pk not in elsewhere
        ]
        _rename_members(draft, membership.members_on(draft, player.pk, OWN) + extras, player.name)
        super().edit(draft)


@dataclass
class PassToAccount(Command):
    """Where `heir` has a place already, the guest's becomes an extra one on their device."""

    guest: Player
    heir: Player

    def edit(self, draft: Draft) -> None:
        old, new = self.guest.pk, self.heir.pk
        places = _places(draft)
        placed = any(place.player_id == new and not place.local for place in places)
        own = next(iter(membership.members_on(draft, new, OWN)), None)
        for device in [device for device in draft.devices if device.player_id == old]:
            role = device.role
            if own and own.pk != device.member_id and role == OWN:
                _merge(draft, draft.member(device.member_id), own, placed=placed)
                role = EXTRA
            membership.add_device(draft, device.member_id, new, role).lost_seat |= device.lost_seat
        for place in (place for place in places if place.player_id == old):
            place.player_id, place.local = new, place.local or placed
        if draft.table.host_id == old:
            draft.table.host_id = new
        if draft.table.host_id == new:
            bars.unbar(draft, new)
        draft.requests = [request for request in draft.requests if request.player_id != old]
        Rename(self.heir).edit(draft)


@dataclass
class ForgetDevice(Command):
    """Sent once `PassToAccount` has reached all the group's tables, as each reads the device."""

    guest: Player

    def edit(self, draft: Draft) -> None:
        draft.devices = [device for device in draft.devices if device.player_id != self.guest.pk]


def _rename_members(draft: Draft, members: list[Member], name: str) -> None:
    for member in members:
        member.name = name
    for row in draft.tally:
        if any(member.pk == row.member_id for member in members):
            row.name = name


def _places(draft: Draft) -> list[Seat | HeldSeat]:
    return [*draft.seats, *draft.held]


def _merge(draft: Draft, guest: Member, own: Member, *, placed: bool) -> None:
    """One person was two members. They stay two at a table where both have a place."""
    own.admitted |= guest.admitted
    if {bar.member_id for bar in draft.bars} & {guest.pk, own.pk} == {guest.pk}:
        draft.bars.append(Bar(table_id=draft.table.code, member_id=own.pk))
    places = [place for place in _places(draft) if place.member_id == guest.pk]
    if places and (placed or any(place.member_id == own.pk for place in _places(draft))):
        return
    for place in places:
        place.member_id = own.pk
    wins = {row.member_id: row for row in draft.tally}
    if guest.pk in wins and own.pk in wins:
        wins[own.pk].wins += wins[guest.pk].wins
        draft.tally.remove(wins[guest.pk])
    elif guest.pk in wins:
        wins[guest.pk].member_id = own.pk
