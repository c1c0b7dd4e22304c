"""What becomes of each row that names a player. A test fails on a foreign key that is not here."""

from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from django.apps import apps
from django.db.models import QuerySet

from farkelsite.accounts.models import Player


class Fate(Enum):
    KEPT = auto()
    DELETED = auto()
    # To the account that the guest has logged in to.
    MOVED = auto()
    # These two are carried out by `account_changes`, not by `apply`.
    BY_COMMAND = auto()
    RECOUNTED = auto()


class Policy(NamedTuple):
    log_in: Fate
    ban: Fate
    deletion: Fate
    # The part of "Download my data" that shows it.
    download: str | None
    # Whether it saves a guest from the sweep. If not, it goes with them.
    keeps_guest: bool = False
    # A field of which a player has each value once. Where a move would make two, the heir's stays.
    one_for_each: str | None = None


KEPT, DELETED, MOVED, BY_COMMAND, RECOUNTED = Fate

POLICIES = {
    "accounts.Player.heir": Policy(KEPT, KEPT, KEPT, None),
    "accounts.Player_groups.player": Policy(DELETED, KEPT, DELETED, None),
    "accounts.Player_user_permissions.player": Policy(DELETED, KEPT, DELETED, None),
    "accounts.Token.player": Policy(DELETED, KEPT, DELETED, "tokens"),
    "accounts.KeepLink.player": Policy(DELETED, DELETED, DELETED, None),
    "admin.LogEntry.user": Policy(KEPT, KEPT, KEPT, None),
    "games.Table.host": Policy(BY_COMMAND, BY_COMMAND, BY_COMMAND, None, keeps_guest=True),
    "games.Seat.player": Policy(BY_COMMAND, BY_COMMAND, BY_COMMAND, "seats", keeps_guest=True),
    "games.HeldSeat.player": Policy(BY_COMMAND, BY_COMMAND, BY_COMMAND, None, keeps_guest=True),
    "games.SeatRequest.player": Policy(BY_COMMAND, BY_COMMAND, BY_COMMAND, None, keeps_guest=True),
    "games.Device.player": Policy(BY_COMMAND, KEPT, BY_COMMAND, "groups", keeps_guest=True),
    "games.ChatMessage.player": Policy(MOVED, KEPT, DELETED, "chat"),
    # At a log-in, only if `account_changes` could not pass it to the account.
    "games.Ticket.player": Policy(DELETED, DELETED, DELETED, None, keeps_guest=True),
    # At a log-in, once `blocks` has given the account the same.
    "games.Block.player": Policy(DELETED, KEPT, DELETED, "blocked"),
    "games.Block.blocked": Policy(DELETED, KEPT, DELETED, None),
    # At a log-in, by `daily_games`.
    "games.DailyGame.player": Policy(MOVED, KEPT, DELETED, "daily_games"),
    "games.Card.player": Policy(
        MOVED, KEPT, DELETED, "practice_cards", keeps_guest=True, one_for_each="question"
    ),
    "games.Answer.player": Policy(MOVED, KEPT, DELETED, "practice_answers"),
    # The account searches those games again, which adds no card twice.
    "games.SearchedGame.player": Policy(DELETED, KEPT, DELETED, None),
    "games.Tournament.organiser": Policy(BY_COMMAND, KEPT, KEPT, "organised", keeps_guest=True),
    "games.Entrant.player": Policy(
        BY_COMMAND, BY_COMMAND, BY_COMMAND, "tournaments", keeps_guest=True
    ),
    "games.SavedRuleSet.player": Policy(DELETED, KEPT, DELETED, "rule_sets"),
    "games.PushDevice.player": Policy(MOVED, DELETED, DELETED, "devices"),
    "games.MailSubscription.player": Policy(DELETED, DELETED, DELETED, "mail"),
    "games.Look.player": Policy(DELETED, DELETED, DELETED, None),
    "games.Rating.player": Policy(DELETED, KEPT, DELETED, "rating"),
    "games.Result.player": Policy(RECOUNTED, KEPT, RECOUNTED, "results"),
    "games.Rivalry.player": Policy(RECOUNTED, KEPT, RECOUNTED, None),
    "games.Rivalry.rival": Policy(RECOUNTED, KEPT, RECOUNTED, None),
    "games.Career.player": Policy(RECOUNTED, KEPT, RECOUNTED, "statistics"),
}


def rows_naming(foreign_key: str, player: Any) -> QuerySet[Any]:
    model, _, field = foreign_key.rpartition(".")
    rows: QuerySet[Any] = apps.get_model(model)._base_manager.filter(**{field: player})
    return rows


def apply(
    occasion: Literal["log_in", "ban", "deletion"], player: Player, heir: Player | None = None
) -> None:
    for foreign_key, policy in POLICIES.items():
        if (fate := getattr(policy, occasion)) == DELETED:
            rows_naming(foreign_key, player).delete()
        elif fate == MOVED:
            rows = rows_naming(foreign_key, player)
            if field := policy.one_for_each:
                heirs = rows_naming(foreign_key, heir).values(field)
                rows.filter(**{f"{field}__in": heirs}).delete()
            rows.update(**{foreign_key.rpartition(".")[2]: heir})
