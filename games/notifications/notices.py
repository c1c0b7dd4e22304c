"""What a player can be told about a table. Each is worded as it is sent, if it is still true."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, NamedTuple
from uuid import UUID

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import translation
from django.utils.translation import gettext, ngettext

from farkelsite.accounts.names import shown
from games.lobby import invitations, tournaments
from games.models import Seat, SeatRequest
from games.runtime.site_clock import Now
from games.tables.state import TableState

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


class Words(NamedTuple):
    title: str
    body: str


class Occasion(NamedTuple):
    state: TableState
    player_id: UUID
    # What the notice is about, such as which turn.
    detail: str
    now: Now


Wording = Callable[[Occasion], Words | None]
Awaits = Literal["turn", "invitation"]


@dataclass(frozen=True)
class Notice:
    name: str
    _wording: Wording
    # What the player has to deal with. Once they have, their devices clear the notification.
    awaits: Awaits | None

    def words(self, occasion: Occasion, language: str) -> Words | None:
        """None if it is out of date."""
        with translation.override(language):
            return self._wording(occasion)


NOTICES: dict[str, Notice] = {}


def notice(name: str, awaits: Awaits | None = None) -> Callable[[Wording], Notice]:
    """`name` is stored in jobs, so it never changes."""
    return lambda wording: NOTICES.setdefault(name, Notice(name, wording, awaits))


def turn_in(state: TableState) -> str:
    """The turn in progress, as a job's `detail` stores it."""
    return ".".join(map(str, state.turn_id or ()))


@notice("turn", awaits="turn")
def your_turn(occasion: Occasion) -> Words | None:
    return _about_the_turn(occasion, gettext("Your turn in Farkel"))


@notice("reminder", awaits="turn")
def reminder(occasion: Occasion) -> Words | None:
    return _about_the_turn(occasion, gettext("Reminder: your turn is running out"))


@notice("nudge", awaits="turn")
def nudge(occasion: Occasion) -> Words | None:
    return _about_the_turn(occasion, gettext("Reminder: the table is waiting for you"))


@notice("result")
def result(occasion: Occasion) -> Words | None:
    state = occasion.state
    if state.game is None or state.game.winner is None:
        return Words(gettext("Your game has ended with no winner"), _scores(state))
    winner = state.seats[state.game.winner]
    if winner.player_id == occasion.player_id and not winner.local:
        return Words(gettext("You won!"), _scores(state))
    return Words(gettext("%(name)s won") % {"name": shown(winner.name)}, _scores(state))


@notice("continued")
def continued(occasion: Occasion) -> Words | None:
    state = occasion.state
    if state.table.is_over or _is_told_of_turn(occasion):
        return None
    days = state.table.turn_days or 0
    body = ngettext(
        "Each turn can take up to %(count)s day.", "Each turn can take up to %(count)s days.", days
    )
    return Words(gettext("Your game goes on over days"), body % {"count": days})


@notice("sat_down")
def sat_down(occasion: Occasion) -> Words | None:
    state = occasion.state
    friend = next((s for s in state.seats if str(s.player_id) == occasion.detail), None)
    if friend is None or state.table.is_over or not _seats_held(occasion):
        return None
    if _is_told_of_turn(occasion):
        return None
    title = gettext("%(name)s has sat down") % {"name": shown(friend.name)}
    names = ", ".join(shown(seat.name) for seat in state.seats)
    return Words(title, gettext("At your table: %(names)s") % {"names": names})


@notice("invitation", awaits="invitation")
def invitation(occasion: Occasion) -> Words | None:
    state = occasion.state
    stands = invitations.standing([occasion.player_id]).filter(table=state.table.code).exists()
    host = next((seat for seat in state.seats if seat.player_id == state.table.host_id), None)
    if not stands or state.table.is_over or host is None:
        return None
    title = gettext("%(name)s invites you to play") % {"name": shown(host.name)}
    if state.table.last_starter is not None:
        title = gettext("%(name)s wants a rematch") % {"name": shown(host.name)}
    if state.kind.played_together:
        return Words(title, gettext("A game of Farkel, together now."))
    return Words(title, gettext("A game of Farkel, a turn when you can."))


@notice("seat_request")
def seat_request(occasion: Occasion) -> Words | None:
    state = occasion.state
    request = next((r for r in state.requests if str(r.number) == occasion.detail), None)
    if request is None or request.declined or state.table.is_over:
        return None
    body = gettext("Open the table to say yes or no.")
    if request.kind != SeatRequest.Kind.CLAIM:
        return Words(gettext("%(name)s asks to join") % {"name": shown(request.name)}, body)
    seat = next(seat for seat in state.seats if seat.pk == request.seat_id)
    if seat in _seats_held(occasion):
        return Words(gettext("Another device asks for your seat"), body)
    return Words(
        gettext("Another device asks to play as %(name)s") % {"name": shown(seat.name)}, body
    )


@notice("seat_moved")
def seat_moved(occasion: Occasion) -> Words | None:
    state = occasion.state
    lost = any(d.lost_seat and d.player_id == occasion.player_id for d in state.devices)
    if not lost or state.table.is_over:
        return None
    body = gettext("If that wasn’t you, open the table and take it back.")
    return Words(gettext("Your seat has moved to another device"), body)


@notice("round")
def round_seated(occasion: Occasion) -> Words | None:
    state = occasion.state
    seat = next((seat for seat in _seats_held(occasion) if seat.unfinished), None)
    # With real dice every seat counts as arrived, and only a look shows that its player knows.
    if seat is None or (seat.arrived and not state.kind.real_dice):
        return None
    where = tournaments.whereabouts_by_code([state.table])[state.table.code]
    title = gettext("Round %(round)s: your table is ready")
    if state.kind.real_dice:
        title = gettext("Round %(round)s: go to table %(number)s")
    names = ", ".join(shown(other.name) for other in state.seats if other is not seat)
    company = gettext("With %(names)s.") % {"names": names}
    return Words(title % where._asdict(), f"{where.tournament.name}\n{company}")


def _about_the_turn(occasion: Occasion, title: str) -> Words | None:
    state, mover = occasion.state, occasion.state.mover
    if mover not in _seats_held(occasion) or turn_in(state) != occasion.detail:
        return None
    if mover is None or mover.turn_ends_at is None:  # paused
        return None
    lines = [_scores(state), _time_to_play(mover.turn_ends_at - occasion.now.site)]
    if mover.timeouts:
        lines.append(gettext("You missed your last turn."))
    return Words(title, "\n".join(lines))


def _is_told_of_turn(occasion: Occasion) -> bool:
    """Whether they have a notification of their turn, which lesser news would replace."""
    return any(seat.turn_ends_at for seat in _seats_held(occasion))


def _seats_held(occasion: Occasion) -> list[Seat]:
    return [seat for seat in occasion.state.seats if seat.player_id == occasion.player_id]


def _scores(state: TableState) -> str:
    standings = state.game.standings if state.game else ()
    return " · ".join(
        f"{shown(seat.name)} {intcomma(standing.score)}"
        for seat, standing in zip(state.seats, standings, strict=False)
    )


def _time_to_play(left: timedelta) -> str:
    if (hours := max(round(left / _HOUR), 1)) < 48:
        text = ngettext("%(count)s hour to play.", "%(count)s hours to play.", hours)
        return text % {"count": hours}
    days = hours * _HOUR // _DAY
    return ngettext("%(count)s day to play.", "%(count)s days to play.", days) % {"count": days}
