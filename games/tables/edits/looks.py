"""Each seat's colour and avatar. No two seats at a table have the same colour."""

from collections.abc import Sequence

from farkelsite.accounts.looks import Colour, Look, avatars_for
from farkelsite.accounts.models import Player
from games.models import Seat, Status
from games.tables.draft import Draft
from games.tables.edits import membership
from games.tables.state import TableState


def dress_newcomer(draft: Draft, seat: Seat, person: Player | None) -> None:
    """In what they have chosen, or else what they had last game, or else what nobody has."""
    others = [other for other in draft.seats if other is not seat]
    seated = {other.number for other in others}
    holds = {
        held.number: Look(held.colour, held.avatar)
        for held in draft.held
        if held.number not in seated and not held.declined
    }
    last = holds.pop(seat.number, Look())
    reserved = {look.colour for look in holds.values()}

    taken = {other.colour for other in others}
    free = (colour for colour in (last.colour, *Colour.values) if colour and colour not in taken)
    seat.colour = min(free, key=lambda colour: colour in reserved)
    worn = {other.avatar for other in others} | {look.avatar for look in holds.values()}
    usual = avatars_for(person.pk if person else seat.name)
    seat.avatar = last.avatar or min(usual, key=lambda avatar: avatar in worn)
    if person:
        wear(draft, seat, Look("" if person.colour in reserved else person.colour, person.avatar))


def dress_as_elsewhere(draft: Draft, wearers: Sequence[tuple[Seat, Player]]) -> None:
    """For a table that is seated all at once. A colour goes first to someone who chose it."""
    settled = set()
    for seat, person in sorted(wearers, key=lambda wearer: not wearer[1].colour):
        for part, wanted in person.look.chosen().items():
            holder = next((s for s in draft.seats if getattr(s, part) == wanted), seat)
            if wanted not in settled:
                setattr(holder, part, getattr(seat, part))
            elif part == "colour":
                continue
            setattr(seat, part, wanted)
            settled.add(wanted)


def wear(draft: Draft, seat: Seat, look: Look) -> None:
    """As much of it as can be had."""
    seat.avatar = look.avatar or seat.avatar
    if look.colour and not is_taken(draft, seat, look.colour):
        for other in draft.seats:
            if other.colour == look.colour:
                other.colour = seat.colour
        seat.colour = look.colour


def is_taken(state: TableState, seat: Seat, colour: str) -> bool:
    """A bot, or a seat on the same device, swaps. Anyone else keeps theirs."""
    keepers = (other for other in state.seats if other.player_id not in (None, seat.player_id))
    return any(other.colour == colour for other in keepers)


def may_change(state: TableState) -> bool:
    """Not in play among strangers: a change makes a move stale, and could run down a clock."""
    table = state.table
    among_friends = not (table.public or table.tournament_id)
    return table.status == Status.WAITING or (table.status == Status.PLAYING and among_friends)


def own_seat(state: TableState, player: Player) -> Seat | None:
    """Not an extra one, or one that someone has brought to this device."""
    theirs = (s for s in state.seats_of(player) if membership.person_in(state, s) == player.pk)
    return next(theirs, None)
