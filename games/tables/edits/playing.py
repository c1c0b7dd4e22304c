"""Running the engine at a table. People, bots and stand-ins all move through `act`."""

from typing import Literal

from farkelsite.accounts.models import Player
from games import engine
from games.engine import Abandon, Action, FairDice, Join, Outcome, Resign
from games.engine.pad import PadAction, advance, start_pad
from games.engine.refusals import WrongKind
from games.engine.storage import game_to_json
from games.models import Seat, Status
from games.protocol.refusals import BadMessage, TooFewPlayers, Why
from games.tables.draft import Draft
from games.tables.edits import hosting, membership, seating

By = Literal["player", "bot", "stand_in", "host"]


def start(draft: Draft, first: int | None = None) -> None:
    draft.require_status(Status.WAITING)
    table, seats = draft.table, draft.seats
    if len(seats) < draft.fewest_seats:
        raise TooFewPlayers
    if first is not None and not 0 <= first < len(seats):
        raise BadMessage(Why.no_such_seat, seat=first)
    table.seeds = [seat.seed for seat in seats]
    first = _starter(draft) if first is None else first
    for number, seat in enumerate(seats):
        seat.number = number
    table.status, table.started_at, draft.held = Status.PLAYING, draft.time.wall, []
    table.rated = draft.kind.is_rated(draft)
    table.opened_from = None
    if table.group_id:
        membership.admit_seated(draft)
    begin = start_pad if draft.kind.real_dice else engine.start
    _record(draft, begin(draft.rules, len(seats), first), by=None)


def act(draft: Draft, action: Action | PadAction, by: By | None) -> None:
    _record(draft, advance(draft.require_game(), action, draft.kind.dice(draft)), by)


def correct(draft: Draft, outcome: Outcome) -> None:
    """The one edit that can take a finished game back into play: a score pad's."""
    table = draft.table
    ended_at = table.ended_at
    table.status, table.ended_at = Status.PLAYING, None
    for seat in draft.seats:
        seat.unfinished = True
    _record(draft, outcome, "player")
    if table.is_over:
        table.ended_at = ended_at or table.ended_at


def move_for_bot(draft: Draft) -> None:
    """The move was chosen beforehand, on another thread, since thinking takes a while."""
    act(draft, draft.found, "bot")


def seat_latecomer(draft: Draft, player: Player, *, same_person: bool = False) -> None:
    act(draft, Join(), "host")
    draft.table.max_seats = max(draft.table.max_seats, len(draft.seats) + 1)
    member = membership.vouch_for(draft, player, same_person=same_person)
    seat = seating.add_seat(draft, player.name, person=player)
    seat.player_id, seat.kind, seat.member_id = player.pk, player.kind, member.pk
    membership.admit_seated(draft)


def resign(draft: Draft, number: int, by: By) -> None:
    act(draft, Resign(number), by)
    draft.seats[number].unfinished = False
    if draft.table.status == Status.PLAYING:
        hosting.pass_on(draft)
        if not draft.people:
            abandon(draft, "no_people")


def leave(draft: Draft, player: Player) -> None:
    draft.require_seat(player)
    remove(draft, *draft.seats_of(player))


def remove(draft: Draft, *seats: Seat) -> None:
    """Take them out of the waiting room, if its kind allows that."""
    if draft.kind.fixed_seats:
        raise WrongKind
    for seat in seats:
        if seat in draft.seats:  # an extra seat may have gone with its owner's
            seating.vacate(draft, seat)
    draft.kind.after_leaving(draft)


def abandon(draft: Draft, reason: str, by: By | None = None) -> None:
    if draft.table.status == Status.WAITING:
        ended: engine.Event = {"type": "ended", "seat": None, "reason": reason}
        _add_events(draft, [ended], by)
        _end(draft, Status.ABANDONED)
    else:
        act(draft, Abandon(reason), by)


def _starter(draft: Draft) -> int:
    """Drawn, or at a rematch the next returning player. Seats still have their old numbers."""
    table, last = draft.table, draft.table.last_starter
    if last is None and not draft.kind.draws_for_first:
        return 0
    if last is None:
        return FairDice(bytes.fromhex(table.secret), table.seeds).first_seat()
    former = {held.number for held in draft.held}
    returning = [s for s in draft.seats if s.bot or s.number in former] or draft.seats
    return draft.seats.index(next((s for s in returning if s.number > last), returning[0]))


def _record(draft: Draft, outcome: Outcome, by: By | None) -> None:
    table, game = draft.table, outcome.game
    earlier_turn = draft.game and draft.game.turn
    draft.game, table.game = game, game_to_json(game)
    _add_events(draft, outcome.events, by)
    # Another player's resignation does not restart the mover's clock.
    if game.turn is not earlier_turn:
        table.waiting_since, table.nudged_at = draft.now, None
        table.stand_in = table.stand_in and bool(game.turn and game.turn.dice)
        if not (game.turn and game.turn.dice):
            draft.kind.restart_turn_clock(draft)
    if game.turn is None:
        _end(draft, Status.ABANDONED if game.winner is None else Status.FINISHED)


def _add_events(draft: Draft, events: list[engine.Event], by: By | None) -> None:
    for event in events:
        event["n"] = draft.table.event_count
        if by:
            event["by"] = by
        draft.table.event_count += 1
    draft.new_events += events


def _end(draft: Draft, status: Status) -> None:
    """Every ending comes through here."""
    table = draft.table
    table.status, table.ended_at, table.paused = status, draft.time.wall, False
    draft.held, draft.requests = [], []
    for seat in draft.seats:
        seat.unfinished = False
    for device in draft.devices:
        device.lost_seat = False
