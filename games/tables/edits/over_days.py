"""What happens only in a game over days."""

from games.models import Device, Seat
from games.protocol.refusals import CannotClaim, Why
from games.strategy.bots.stand_in import stand_in_move
from games.tables import durations
from games.tables.draft import Draft
from games.tables.edits import handover, playing, seating
from games.tables.state import TableState


def carry_on(draft: Draft, turn_days: int) -> None:
    """Turn a live game into a game over days. Earlier timeouts and absences are forgotten."""
    table = draft.table
    table.kind, table.turn_days, table.decision_seconds = "days", turn_days, None
    table.paused = table.stand_in = False
    table.waiting_since, table.nudged_at = draft.now, None
    for seat in draft.seats:
        seat.timeouts, seat.away_since = 0, None
    draft.kind.restart_turn_clock(draft)


def remind(draft: Draft) -> None:
    draft.table.reminded = True


def time_out(draft: Draft) -> None:
    """The stand-in plays the whole turn in one change, so that nobody can come back halfway."""
    seat = draft.mover
    assert seat is not None
    seat.timeouts += 1
    playing.act(draft, stand_in_move(draft.require_game()), "stand_in")
    while draft.game and draft.game.turn and draft.game.turn.dice:
        playing.act(draft, stand_in_move(draft.game), "stand_in")
    if seat.timeouts >= durations.TIMEOUTS_UNTIL_RESIGNED and not draft.table.is_over:
        playing.resign(draft, seat.number, "stand_in")


def claimed_from(state: TableState, seat: Seat) -> list[Device]:
    """The devices that lost this seat to a claim, and may take it back. The earliest is first."""
    lost = (d for d in state.devices if d.lost_seat and d.member_id == seat.member_id)
    return [device for device in lost if seat in state.people]


def undo_claim(draft: Draft, seat: Seat) -> None:
    """Whoever has had the seat since is forgotten, so they cannot undo the undoing."""
    player, losers = draft.player, claimed_from(draft, seat)
    own = next((device for device in losers if device.player_id == player.pk), None)
    if own is None:
        raise CannotClaim(Why.not_claimed)
    since = {seat.player_id, *(device.player_id for device in losers[losers.index(own) + 1 :])}
    if seat.kind != "guest":  # an account claimed it, and gave it its name
        others = (other for other in draft.seats if other is not seat)
        seat.kind, seat.name = "guest", seating.distinct_name(player.name, others)
    handover.hand_over(draft, seat, player)
    draft.devices = [
        d for d in draft.devices if d.member_id != seat.member_id or d.player_id not in since
    ]
