"""Remembering a player's colour and avatar, and showing them at their tables and tournaments."""

from contextlib import suppress

from django.db import transaction

from farkelsite.accounts.looks import Look
from farkelsite.accounts.models import Player
from games.jobs.queue import job
from games.models import JobLane
from games.players import tournament_entries
from games.players.account_changes import recheck_sockets
from games.protocol.refusals import NotFound
from games.tables.changes import Tables
from games.tables.commands.choose_look import ChooseLook, ShowLook
from games.tables.edits.looks import own_seat
from games.tables.storage.loading import load


def remember(tables: Tables, player: Player, look: Look, chosen_at: str = "") -> None:
    with transaction.atomic():
        Player.objects.filter(pk=player.pk).update(**look.chosen())
        _show_look.enqueue(player_id=str(player.pk), chosen_at=chosen_at)
    recheck_sockets(tables, player)


def remember_if_own(tables: Tables, code: str, player: Player, choice: ChooseLook) -> None:
    """What is chosen for someone else on the device stays with their seat."""
    seat = own_seat(load(code), player)
    if seat and choice.seat_id in (None, seat.pk) and any(choice.look):
        remember(tables, player, choice.look, code)


@job("show_look", JobLane.PROMPT)
def _show_look(tables: Tables, player_id: str, chosen_at: str) -> None:
    for player in Player.objects.filter(pk=player_id):
        tournament_entries.show_look(player)
        seats = player.seats.filter(unfinished=True, local=False).exclude(table=chosen_at)
        for code in seats.values_list("table", flat=True):
            with suppress(NotFound):  # cleared away meanwhile
                tables.change_and_wait(code, ShowLook(player))
