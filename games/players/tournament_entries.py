"""What a change of account does to a player's tournaments."""

from django.db import transaction
from django.db.models import F

from farkelsite.accounts.models import Player
from games.models import Entrant, Tournament
from games.tables.edits.seating import distinct_name


def rename(player: Player) -> None:
    for code in _codes_of(player):
        with transaction.atomic():
            tournament = Tournament.objects.locked(code)
            _rename(tournament, player)
            tournament.save_new_version()


def show_look(player: Player) -> None:
    """Standings are cached and sent by version. It is no activity, so `changed_at` stays."""
    for code in _codes_of(player):
        Tournament.objects.filter(code=code).update(version=F("version") + 1)


def withdraw(player: Player) -> None:
    for code in _codes_of(player):
        with transaction.atomic():
            tournament = Tournament.objects.locked(code)
            if not tournament.is_over:
                entry = tournament.entrants.filter(player=player, state__in=Entrant.STAYING)
                entry.update(state=Entrant.State.LEFT)
                tournament.save_new_version()


def pass_to_account(guest: Player, heir: Player) -> None:
    """Where both have entered, the one that has played more goes on, and the other has left."""
    for code in _codes_of(guest):
        with transaction.atomic():
            tournament = Tournament.objects.locked(code)
            if tournament.organiser_id == guest.pk:
                tournament.organiser = heir
            entries = tournament.entrants.filter(player__in=[guest, heir])
            if len(entries) > 1:
                _give_up(min(entries, key=_precedence))
            entries.update(player=heir)
            _rename(tournament, heir)
            tournament.save_new_version()


def _precedence(entrant: Entrant) -> tuple[bool, int]:
    """Logging in is no way back for someone who was removed."""
    return entrant.state == Entrant.State.REMOVED, entrant.placings.count()


def _give_up(entrant: Entrant) -> None:
    if entrant.placings.exists():
        entrant.player = None
        if entrant.state != Entrant.State.REMOVED:
            entrant.state = Entrant.State.LEFT
        entrant.save()
    else:
        entrant.delete()


def _rename(tournament: Tournament, player: Player) -> None:
    name = distinct_name(player.name, tournament.entrants.exclude(player=player))
    tournament.entrants.filter(player=player).update(name=name)


def _codes_of(player: Player) -> set[str]:
    return {
        *player.entries.values_list("tournament", flat=True),
        *player.organised.values_list("code", flat=True),
    }
