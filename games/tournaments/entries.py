"""Joining and leaving. Either takes effect from the next round."""

from django.db import transaction

from farkelsite.accounts.models import Player
from games.engine import WrongStatus
from games.models import Entrant, Status, Tournament
from games.protocol.refusals import Barred, NotSignedIn, TournamentFull, Why
from games.runtime.site_clock import Now
from games.tables.edits.seating import distinct_name
from games.tournaments.progress import advance_tournament

MOST_ENTRANTS = 256


def require_open(tournament: Tournament) -> None:
    if tournament.is_over or tournament.closing_as:
        raise WrongStatus(Why.tournament_over)


@transaction.atomic
def join(code: str, player: Player, now: Now) -> None:
    """It is also how someone who left, or missed a game, comes back."""
    tournament = Tournament.objects.locked(code)
    entrant = tournament.entrants.filter(player=player).first()
    if entrant and entrant.state == Entrant.State.REMOVED:
        raise Barred(Why.removed)
    if not (entrant and entrant.state == Entrant.State.IN):
        require_open(tournament)
    if entrant is None:
        enter(tournament, player)
        return
    was, entrant.state, entrant.back_at = entrant.state, Entrant.State.IN, now.site
    entrant.save()
    if was != Entrant.State.IN:
        tournament.save_new_version()


def enter(tournament: Tournament, player: Player) -> None:
    """Add a new entrant. Call it with the tournament locked."""
    if player.nameless:
        raise NotSignedIn
    others = list(
        tournament.entrants.exclude(state=Entrant.State.REMOVED).only("name", "tournament")
    )
    if len(others) >= MOST_ENTRANTS:
        raise TournamentFull(Why.most_entrants, count=MOST_ENTRANTS)
    tournament.entrants.create(player=player, name=distinct_name(player.name, others))
    tournament.save_new_version()
    if tournament.status == Status.WAITING and tournament.starts_at:
        advance_tournament.enqueue(code=tournament.code)


@transaction.atomic
def leave(code: str, player: Player) -> None:
    """They keep their points, and their seat in a game that has been seated."""
    tournament = Tournament.objects.locked(code)
    entry = tournament.entrants.filter(player=player, state__in=Entrant.STAYING)
    if tournament.is_over or not entry.exists():
        return
    entry.filter(placings=None).delete()
    entry.update(state=Entrant.State.LEFT)
    tournament.save_new_version()
    advance_tournament.enqueue(code=code)
