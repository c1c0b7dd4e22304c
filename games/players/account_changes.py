"""What signing up, logging in, being banned and leaving for good do to a player's tables.

Each table changes in a transaction of its own. The player's row says what was begun, so
`finish_interrupted` can complete whatever a crash cut short.
"""

from collections.abc import Iterable
from contextlib import suppress

from django.contrib.admin.models import LogEntry
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, ProtectedError, Q
from django.utils import timezone

from farkelsite.accounts import lockout
from farkelsite.accounts.models import KeepLink, Player
from farkelsite.accounts.names import DELETED_NAME, marked_as_guest
from games.careers import ratings, review_statistics, totals
from games.models import Seat, Ticket
from games.players import blocks, daily_games, player_rows, tournament_entries
from games.protocol.refusals import NotFound
from games.runtime.outbox import SITE_GROUP
from games.tables import chat
from games.tables.changes import Tables
from games.tables.commands.base import Command
from games.tables.commands.from_accounts import (
    Anonymise,
    ForgetDevice,
    PassToAccount,
    Rename,
    Withdraw,
)
from games.tables.storage.by_player import tables_naming


def recheck_sockets(tables: Tables, player: Player) -> None:
    """Have every process look again at the credentials of this player's open sockets."""
    tables.outbox.put(SITE_GROUP, {"type": "player.changed", "player": str(player.pk)})


def welcome(tables: Tables, player: Player) -> None:
    """Finish a sign-up: mark guests who have the same name, and show the account at its tables."""
    KeepLink.objects.filter(player=player).delete()
    namesakes = Player.objects.filter(username=None, name_key=player.name_key)
    for guest in namesakes:
        guest.name = marked_as_guest(guest.name)
        guest.save(update_fields=["name", "name_key"])
        recheck_sockets(tables, guest)
    show_afresh(tables, player)
    review_statistics.request_for(player)


def carry_over(tables: Tables, guest: Player, heir: Player) -> None:
    """Move all that a guest has to whoever they have logged in as."""
    Player.objects.filter(pk=guest.pk).update(heir=heir, is_active=False)
    recheck_sockets(tables, guest)
    _pass_place_in_queue(guest, heir)
    _pass_look(guest, heir)
    blocks.pass_to_account(guest, heir)
    daily_games.pass_to_account(guest, heir)
    tournament_entries.pass_to_account(guest, heir)
    player_rows.apply("log_in", guest, heir)
    _send(tables, tables_naming(guest), PassToAccount(guest, heir))
    _send(tables, tables_naming(guest), ForgetDevice(guest))
    totals.inherit(heir.pk, guest.pk)
    review_statistics.request_for(heir)
    with suppress(ProtectedError):  # they sat down somewhere just now; the next sweep moves it
        Player.objects.filter(pk=guest.pk).delete()


def _pass_place_in_queue(guest: Player, heir: Player) -> None:
    rating = ratings.rating_of(heir)
    with suppress(IntegrityError), transaction.atomic():  # the account has a place already
        Ticket.objects.filter(player=guest).update(player=heir, rating=rating and rating.shown)


def _pass_look(guest: Player, heir: Player) -> None:
    """What the account has chosen already stands."""
    Player.objects.filter(pk=heir.pk, colour="").update(colour=guest.colour)
    Player.objects.filter(pk=heir.pk, avatar="").update(avatar=guest.avatar)


def declare_program(tables: Tables, player: Player) -> None:
    player.is_program = True
    player.save(update_fields=["is_program"])
    ratings.relist(player)
    show_afresh(tables, player)


def set_banned(tables: Tables, player: Player, banned: bool) -> None:
    player.is_active = not banned
    player.save(update_fields=["is_active"])
    recheck_sockets(tables, player)
    if banned:
        player_rows.apply("ban", player)
        tournament_entries.withdraw(player)
        _send(tables, tables_naming(player, live=True), Withdraw(player))
    ratings.relist(player)


def delete_account(tables: Tables, player: Player) -> None:
    """The row stays, with nothing personal in it, so that other people's games stay whole."""
    with transaction.atomic():
        lockout.forget_attempts(player)
        player.name, player.username, player.username_key = DELETED_NAME, None, None
        player.email, player.last_login, player.deleted_at = "", None, timezone.now()
        player.colour = player.avatar = ""
        player.is_active = player.is_staff = player.is_superuser = player.is_program = False
        player.set_unusable_password()
        # The career is locked before the player, as it is when a game ends.
        ratings.relist(player)
        player.save()
        LogEntry.objects.filter(object_id=str(player.pk)).update(object_repr=DELETED_NAME)
    recheck_sockets(tables, player)
    _erase(tables, player)


def finish_interrupted(tables: Tables) -> None:
    for guest in Player.objects.filter(heir__isnull=False).select_related("heir"):
        assert guest.heir is not None
        carry_over(tables, guest, guest.heir)
    # Release 0.1.0 left a deleted account's ratings on its seats.
    rated = Exists(Seat.objects.filter(player=OuterRef("pk"), rating__isnull=False))
    for player in Player.objects.filter(Q(career__isnull=False) | rated, deleted_at__isnull=False):
        _erase(tables, player)


def _erase(tables: Tables, player: Player) -> None:
    """The career goes last: while it is there, there is still work to do."""
    _send(tables, tables_naming(player, live=True), Withdraw(player))
    _send(tables, tables_naming(player), Anonymise(player))
    tournament_entries.withdraw(player)
    tournament_entries.rename(player)
    chat.remove(tables.outbox, player.chat.all())
    player_rows.apply("deletion", player)
    totals.forget(player.pk)


def show_afresh(tables: Tables, player: Player) -> None:
    recheck_sockets(tables, player)
    _send(tables, tables_naming(player), Rename(player))
    tournament_entries.rename(player)


def _send(tables: Tables, codes: Iterable[str], command: Command) -> None:
    for code in codes:
        with suppress(NotFound):  # cleared away meanwhile
            tables.change_and_wait(code, command)
