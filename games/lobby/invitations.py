"""Who may invite whom, and the invitations that stand. An invitation is a held seat."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_noop

from farkelsite.accounts.models import Challengers, Player
from games.engine import Rules
from games.models import HeldSeat, Rivalry, Seat, Status, Table
from games.players import blocks
from games.protocol import shapes
from games.protocol.refusals import CannotInvite
from games.runtime.quota import Quota
from games.tables.state import TableState
from games.tables.storage.loading import states_of
from games.wording.rules import rules_in_a_lazy_line

INVITATIONS = Quota("invitations", 60, seconds=3600, too_many=gettext_noop("Too many invitations."))
# So that nobody can pester one person.
TO_ONE_PERSON = Quota(
    "invitations-to",
    10,
    seconds=3600,
    too_many=gettext_noop("Too many invitations to that player."),
)
# To one player, however many a crowd sends them.
MOST_SHOWN = 20

Players = Collection[str | UUID]


def invitable_by(host: Player, *, thorough: bool = False) -> QuerySet[Player]:
    """`thorough` goes through all the host's games, for any that is not among their results."""
    played = Q(Exists(Rivalry.objects.filter(player=host, rival=OuterRef("pk"))))
    if thorough:  # it has only just ended, or was played with real dice
        finished = host.seats.filter(table__status=Status.FINISHED)
        played |= Q(Exists(finished.filter(table__seats__player=OuterRef("pk"))))
    willing = Q(challengers=Challengers.ANYONE) | Q(played, challengers=Challengers.PLAYED)
    blocked = blocks.between(host.pk, OuterRef("pk"))
    return Player.objects.filter(willing, ~blocked, is_active=True).exclude(pk=host.pk)


def spend_on(host: Player, ids: Sequence[UUID]) -> list[Player]:
    """These players, if the host may invite them now. Raises `CannotInvite` or `RateLimited`."""
    if not ids:
        return []
    # First, so that asking who would accept is limited too.
    INVITATIONS.spend(str(host.pk), len(ids))
    found = invitable_by(host, thorough=True).in_bulk(ids)
    if len(found) < len(ids):
        raise CannotInvite
    for invited in ids:
        TO_ONE_PERSON.spend(f"{host.pk}:{invited}")
    return [found[invited] for invited in ids]


def may_be_invited(player: Player) -> bool:
    if player.challengers == Challengers.PLAYED:
        return Rivalry.objects.filter(player=player).exists()
    return player.challengers == Challengers.ANYONE


def unfilled() -> QuerySet[HeldSeat]:
    """Held seats whose people have not come, where someone waits. The declined are among them."""
    theirs = Q(player=OuterRef("player")) | Q(member=OuterRef("member"))
    came = Exists(Seat.objects.filter(theirs, table=OuterRef("table")))
    return HeldSeat.objects.filter(~came, table__host__isnull=False).order_by("-pk")


def standing(players: Players) -> QuerySet[HeldSeat]:
    """Those that wait for these players' answers, the newest first."""
    blocked = blocks.between(OuterRef("player"), OuterRef("table__host"))
    return unfilled().filter(~blocked, player__in=players, declined=False)


def tables_awaiting(player: Player) -> list[TableState]:
    tables = Table.objects.filter(code__in=standing([player.pk]).values("table"))
    return states_of(tables.order_by("-created_at"))


def received_by(players: Players) -> dict[str, list[shapes.Invitation]]:
    found: dict[str, dict[str, shapes.Invitation]] = defaultdict(dict)
    for held in standing(players).select_related("table__host"):
        # A device may have several seats held at one rematch.
        if len(theirs := found[str(held.player_id)]) < MOST_SHOWN:
            theirs[held.table_id] = _invitation_to(held.table)
    return {player: list(theirs.values()) for player, theirs in found.items()}


def _invitation_to(table: Table) -> shapes.Invitation:
    assert table.host is not None
    return {
        "code": table.code,
        "player": str(table.host_id),
        "name": table.host.name,
        "rules": rules_in_a_lazy_line(Rules(**table.rules)),
        "turn_days": table.turn_days,
        "is_rematch": table.last_starter is not None,
    }


def sent_at(codes: Collection[str]) -> list[shapes.SentInvitation]:
    """Those at these tables that are unanswered or declined."""
    sent = unfilled().filter(table__in=codes).order_by("pk")
    columns = sent.values_list("table", "table__host", "member__name", "declined")
    return [
        {"code": code, "host": str(host), "name": name, "declined": declined}
        for code, host, name, declined in columns
    ]


def rooms_of(players: Players) -> set[str]:
    """The codes of the waiting rooms that these players sit in."""
    seats = Seat.objects.filter(player__in=players, unfinished=True).order_by()
    return set(seats.filter(table__started_at=None).values_list("table", flat=True))


def concerned_since(moment: datetime) -> set[str]:
    """The hosts and guests of the invitations made since. Seats are held only as a table opens."""
    opened = Table.objects.filter(status=Status.WAITING, created_at__gt=moment)
    pairs = HeldSeat.objects.filter(table__in=opened).values_list("player", "table__host")
    return {str(player) for pair in pairs for player in pair}
