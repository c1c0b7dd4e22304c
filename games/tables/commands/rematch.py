"""The one new table that follows a game, which each player opts into."""

from collections.abc import Collection
from typing import Literal, NamedTuple, cast

from farkelsite.http.limits import hashed_address
from games.engine import NotSeated, WrongStatus
from games.engine.refusals import WrongKind
from games.models import Bar, Status, Tally
from games.protocol.refusals import CannotClaim, Why
from games.strategy.bots.levels import Level
from games.tables.commands.base import ClientCommand, LookingUp
from games.tables.draft import Draft, Sender
from games.tables.edits import membership, seating
from games.tables.output.records import events_of
from games.tables.quotas import NEW_TABLES
from games.tables.setup import blank_table, setup_of
from games.tables.state import TableState
from games.tables.storage.groups import following


class _Found(NamedTuple):
    rematch: TableState | None
    # The seats that were put out of the game, and did not resign by choice.
    put_out: Collection[int | None] = ()


class Rematch(ClientCommand, LookingUp):
    """Seats the sender at the table's rematch. A player opens it; a watcher can only follow."""

    type: Literal["rematch"]

    def look_up(self, state: TableState, sender: Sender | None) -> _Found:
        assert sender is not None
        if not state.kind.has_rematch:
            raise WrongKind
        rematch = following(state.table)
        if rematch or not (state.table.is_over and membership.belongs(state, sender.player)):
            return _Found(rematch)
        if sender.address:
            NEW_TABLES.spend(sender.address)
        resigned = (event for event in events_of(state.table) if event["type"] == "resigned")
        return _Found(None, {event["seat"] for event in resigned if event.get("by") != "player"})

    def edit(self, draft: Draft) -> None:
        player, (rematch, put_out) = draft.player, draft.found
        if not membership.belongs(draft, player) and (draft.sender.outsider or rematch is None):
            raise NotSeated
        draft.require_status(Status.FINISHED, Status.ABANDONED)
        there = draft.other = Draft(rematch, draft.time) if rematch else _open(draft, put_out)
        if there.seat_of(player) is None:
            if there.table.status != Status.WAITING:
                raise WrongStatus(Why.rematch_started)
            if membership.plays_elsewhere(there, player) and not seating.held_for(there, player):
                raise CannotClaim(Why.seated_elsewhere)
            seating.sit(there, player)
        _note_who_is_in(draft, there)


class NoteWhoIsIn(LookingUp):
    """Updates `in_rematch` for those who have left the rematch, or came by its own link."""

    def look_up(self, state: TableState, sender: Sender | None) -> TableState | None:
        return following(state.table)

    def edit(self, draft: Draft) -> None:
        if draft.found:
            _note_who_is_in(draft, draft.found)


def _note_who_is_in(old: Draft, rematch: TableState) -> None:
    here = {who for s in rematch.seats if not s.bot for who in (s.member_id, s.player_id) if who}
    for seat in old.seats:
        seat.in_rematch = bool(here & {seat.member_id, seat.player_id})


def _open(old: Draft, put_out: Collection[int]) -> Draft:
    if old.game is None:
        raise WrongStatus(Why.nothing_played)
    for seat in old.seats:
        membership.member_in(old, seat).admitted = True
    blank = blank_table(setup_of(old), old.time)
    blank.table.group_id = old.table.group_id
    new = Draft(blank, old.time)
    # Both drafts share these lists, so that new rows in them are written once, with the old table.
    blank.members = new.members = old.members
    blank.devices = new.devices = old.devices

    code = old.table.rematch_id = new.table.code
    new.table.last_starter = old.game.first
    new.table.opened_from = hashed_address(old.address) if old.address else None
    new.bars = [Bar(table_id=code, member_id=bar.member_id) for bar in old.bars]
    new.tally = [Tally(table_id=code, **entry._asdict()) for entry in membership.tally(old)]
    # With everyone on one device, it would start before they could change anything.
    passing_it_round = len(old.seats_of(old.player)) == sum(not s.bot for s in old.seats) > 1
    new.table.starts_itself = not (membership.ended_long_ago(old, old.time) or passing_it_round)
    welcome = [s for s in old.seats if s.player_id not in old.barred and s.number not in put_out]
    seating.hold_seats(new, welcome, host=old.table.host_id)
    for seat in old.seats:
        if seat.bot:
            bot = seating.seat_bot(new, cast(Level, seat.bot), seat.number)
            bot.member_id, bot.colour = seat.member_id, seat.colour
    if not new.kind.played_together:  # it starts when full, so it must not wait for anyone else
        coming = sum(s in welcome or bool(s.bot) or s.player_id == old.player.pk for s in old.seats)
        new.table.max_seats = max(coming, new.fewest_seats)
    return new
