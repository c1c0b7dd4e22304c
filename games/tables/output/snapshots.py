"""A table as its clients see it. Everything is worked out here, so that they need no rules."""

from datetime import datetime
from functools import lru_cache
from typing import Any, TypedDict, cast
from uuid import UUID

import orjson

from farkelsite.accounts.models import Player
from games.engine import Event, Game, Keep, Rules, Turn, commitment_to, farkel_chance
from games.engine.pad import Pad
from games.engine.rules import POINT_STEP
from games.models import Seat, SeatRequest, Status
from games.protocol import messages, shapes
from games.protocol.keeps import keep_json
from games.runtime.site_clock import Now
from games.tables.edits import hosting, membership, over_days, seat_requests
from games.tables.state import TableState


class Update(TypedDict):
    """A table's state, encoded once for all of its sockets."""

    code: str
    version: int
    # `text` carries the events from `first_event` up to `event_count`.
    first_event: int
    event_count: int
    text: str
    # Set when outsiders may not see all of `text`.
    outsider_text: str | None
    # What sockets need to know without decoding the text.
    public: bool
    people: list[str]
    mover: str | None
    host: str | None
    playing: bool
    # For `Cache.follow`.
    moved: str | None


def update_of(state: TableState, now: Now, events: list[Event], moved: str | None = None) -> Update:
    table, snapshot = state.table, snapshot_of(state, now)
    players, turn = [seat["player"] for seat in snapshot["seats"]], snapshot["turn"]
    redacted = snapshot_for_outsiders(snapshot)
    return {
        "code": table.code,
        "version": table.version,
        "first_event": table.event_count - len(events),
        "event_count": table.event_count,
        "text": _state_message(snapshot, events),
        "outsider_text": None if redacted is snapshot else _state_message(redacted, events),
        "public": table.public,
        "people": [player for player in players if player],
        "mover": players[turn["seat"]] if turn else None,
        "host": snapshot["host"] if state.kind.played_together and not table.is_over else None,
        "playing": table.status == Status.PLAYING,
        "moved": moved,
    }


@lru_cache(maxsize=32_768)
def _id_text(number: int) -> str:
    """Every move's snapshot has the same ids again."""
    return str(UUID(int=number))


@lru_cache(maxsize=256)
def rules_json(rules: Rules) -> shapes.RuleSet:
    """With every field, which a table that 0.1.0 stored does not have. Shared, so never altered."""
    return cast(shapes.RuleSet, rules.to_json())


def _state_message(snapshot: shapes.Table, events: list[Event]) -> str:
    message: messages.State = {"type": "state", "table": snapshot, "events": events}
    # Faster than `encode`. It refuses lone surrogates, which only a client's own ids can hold.
    return orjson.dumps(message).decode()


def snapshot_of(state: TableState, now: Now) -> shapes.Table:
    table, game = state.table, state.game
    return {
        "code": table.code,
        "version": table.version,
        "kind": state.kind.reported_as or table.kind,
        "status": cast(shapes.Status, table.status),
        "rules": rules_json(state.rules),
        "max_seats": table.max_seats,
        "public": table.public,
        "quick": state.kind.from_queue,
        "rated": table.rated,
        "decision_seconds": table.decision_seconds,
        "turn_days": table.turn_days,
        "coach": table.coach,
        "host": _id_text(table.host_id.int) if table.host_id else None,
        "host_nudge": _host_nudge(state, now),
        "barred": [str(player) for player in state.barred],
        "bars": [_bar(state, bar.member_id) for bar in state.bars],
        "awaited": [state.member(h.member_id).name for h in state.awaited] if state.held else None,
        "declined": [state.member(h.member_id).name for h in state.declined] if state.held else [],
        "is_rematch": table.last_starter is not None,
        "starts_itself": state.kind.starts_itself(state, now),
        "paused": table.paused,
        "requests": [
            _request(state, request, now) for request in seat_requests.current(state, now.site)
        ],
        "claimed": [] if state.kind.played_together else _claimed(state),
        "tally": _tally(state),
        "winner": game.winner if game else None,
        "rematch": table.rematch_id,
        "tournament": table.tournament_id,
        "final": table.final,
        "commitment": commitment_to(bytes.fromhex(table.secret)),
        "event_count": table.event_count,
        "seats": seats_of(state),
        "sheet": list(game.sheet) if isinstance(game, Pad) else None,
        "turn": _turn(state, game, game.turn, now) if game and game.turn else None,
    }


def is_outsider(state: TableState, viewer: Player | None) -> bool:
    """Whether `viewer`, arriving now, is someone to whom an old private link was passed on."""
    return not state.table.public and state.table.is_over and not membership.belongs(state, viewer)


def snapshot_for_outsiders(snapshot: shapes.Table) -> shapes.Table:
    """The same object, unless it has something to hide."""
    hides = snapshot["rematch"] and not snapshot["public"]
    return snapshot | {"rematch": None} if hides else snapshot


def snapshot_for(state: TableState, viewer: Player | None, now: Now) -> shapes.Table:
    snapshot = snapshot_of(state, now)
    return snapshot_for_outsiders(snapshot) if is_outsider(state, viewer) else snapshot


def seats_of(state: TableState) -> list[shapes.Seat]:
    game = state.game
    ranking = game.ranking() if game and state.table.status == Status.FINISHED else None
    return [_seat(seat, number, game, ranking) for number, seat in enumerate(state.seats)]


def _seat(seat: Seat, number: int, game: Game | None, ranking: list[int] | None) -> shapes.Seat:
    standing = game and game.standings[number]
    return {
        "seat": number,
        "id": seat.pk,
        "player": _id_text(seat.player_id.int) if seat.player_id else None,
        "name": seat.name,
        "kind": cast(shapes.SeatKind, seat.kind or "bot"),
        "colour": seat.colour,
        "avatar": seat.avatar,
        "local": seat.local,
        "bot": seat.bot or None,
        "seed": seat.seed,
        "score": standing.score if standing else 0,
        "on_board": bool(standing and standing.on_board),
        "place": ranking.index(number) + 1 if ranking else None,
        "resigned": bool(game and number in game.resigned),
        "arrived": seat.arrived,
        "away": seat.away_since is not None,
        "timeouts": seat.timeouts,
        "in_rematch": seat.in_rematch,
        "rating": seat.rating,
    }


def _request(state: TableState, request: SeatRequest, now: Now) -> shapes.SeatRequest:
    namesake = membership.namesake(state, request.player_id, request.name)
    return {
        "id": request.number,
        "player": str(request.player_id),
        "name": request.name,
        "kind": cast(Any, request.kind),
        "seat_id": request.seat_id,
        "namesake": request.seat_id is None and namesake is not None,
        "declined": request.declined,
        "seconds_left": _seconds_until(request.lapses_at, now),
    }


def _claimed(state: TableState) -> list[shapes.ClaimedSeat]:
    return [
        {"seat_id": seat.pk, "player": str(device.player_id)}
        for seat in state.seats
        for device in over_days.claimed_from(state, seat)
    ]


def _bar(state: TableState, member_id: UUID) -> shapes.Bar:
    devices = {device.player_id for device in state.devices if device.member_id == member_id}
    players = [str(player) for player in state.barred if player in devices]
    return {"name": state.member(member_id).name, "players": players}


def _host_nudge(state: TableState, now: Now) -> shapes.HostNudge | None:
    if (allowed_from := hosting.nudge_from(state)) is None:
        return None
    replaced_at = hosting.replaced_at(state)
    return {
        "nudge_in": _seconds_until(allowed_from, now),
        "seconds_left": _seconds_until(replaced_at, now) if replaced_at else None,
    }


def _tally(state: TableState) -> list[shapes.TallyEntry] | None:
    if not state.table.is_over or not state.tally:
        return None
    return [{"name": entry.name, "wins": entry.wins} for entry in membership.tally(state)]


def _turn(state: TableState, game: Game, turn: Turn, now: Now) -> shapes.Turn:
    table, floor, offer = state.table, game.bank_floor(turn.seat), turn.offer
    due, nudge_from = state.kind.countdown(state), state.kind.nudge_from(state)
    waiting = state.next_person if state.seats[turn.seat].bot else None
    return {
        "seat": turn.seat,
        "points": turn.points,
        "dice": list(turn.dice),
        "tray": [keep_json(keep) for keep in turn.tray],
        "keeps": [_option(game, turn, keep) for keep in game.keeps()],
        "overshoots": [keep_json(keep) for keep in game.overshoots()],
        "ceiling": game.ceiling(turn.seat),
        "offer": {"points": offer.points, "dice": offer.dice} if offer else None,
        "offer_risk": _risk(game, turn, offer.dice, offer.points) if offer else None,
        "carried": turn.carried,
        "round": game.rounds_played + 1 if game.rules.ending == "rounds" else None,
        "takes_latecomers": game.takes_latecomers,
        "bank_floor": {"points": floor.points, "reason": floor.reason},
        "to_beat": game.to_beat,
        "to_lead": _to_lead(game, turn.seat),
        "seconds_left": _seconds_until(due.at, now) if due else None,
        "nudge_in": _seconds_until(nudge_from, now) if nudge_from else None,
        "nudged": table.nudged_at is not None and not table.paused,
        "stand_in": state.stand_in_to_move,
        "all_away": state.waits_for_people,
        "hurried_by": waiting.number if waiting else None,
    }


def _to_lead(game: Game, seat: int) -> int | None:
    if game.to_beat is None or game.ranking()[0] == seat:
        return None
    to_pass = game.to_beat + POINT_STEP - game.standings[seat].score
    return max(to_pass, game.bank_floor(seat).points)


def _option(game: Game, turn: Turn, keep: Keep) -> shapes.KeepOption:
    dice = turn.dice_after(keep.dice)
    return {
        **keep_json(keep),
        "can_bank": game.can_bank(keep),
        "must_roll": game.must_roll_on(keep),
        "next_dice": dice,
        "risk": _risk(game, turn, dice, turn.points + keep.points),
    }


def _risk(game: Game, turn: Turn, dice: int, at_stake: int) -> float:
    ceiling = game.ceiling(turn.seat)
    room = None if ceiling is None else ceiling - at_stake
    return round(farkel_chance(game.rules, dice, room), 4)


def _seconds_until(moment: datetime, now: Now) -> float:
    return max(0.0, round((moment - now.site).total_seconds(), 1))
