"""The operator's pages. They change a table only by sending it a command."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from farkelsite.accounts.models import Player
from farkelsite.http.errors import error_page
from farkelsite.text import folded
from games.lobby.tournaments import size_of
from games.models import ChatMessage, Job, Seat, Status, Table, Tournament
from games.players import account_changes
from games.players.guests import player_of
from games.tables import chat
from games.tables.codes import read_code
from games.tables.commands.from_the_site import EndByOperator
from games.tournaments import organising
from games.web.accounts.signing_in import LogOutView
from games.web.sending import send, tables

_REACH_OF_A_BAN = (
    "A ban holds for the player and for the browsers that they are logged in on. A fresh browser, "
    "a private window or cleared cookies can't be recognised: nobody is banned by name or address."
)


class OperatorSite(admin.AdminSite):
    """Logging in and out, and changing a password, happen on the site's own pages."""

    site_header = site_title = "Farkel admin"

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        player = player_of(request)
        if player is None or player.is_guest:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        advice = "These pages are for whoever runs the site. See “farkel createsuperuser”."
        return error_page(request, 403, "Operators only", advice)

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return LogOutView.as_view()(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("change_password")


site = OperatorSite()


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    # Any other filter in the address is refused: `?secret__startswith=` would spell out a secret.
    filters_allowed: tuple[str, ...] = ()
    view_on_site = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in (*self.list_filter, *self.filters_allowed)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)


def _time_of(field: str) -> Any:
    """A column that shows the field in the operator's own time zone."""

    @admin.display(description=field.replace("_", " "), ordering=field)
    def column(_: object, row: Model) -> str:
        moment = getattr(row, field)
        return render_to_string("admin/time.html", {"moment": moment}) if moment else "-"

    return column


def _link(model: str, query: str, text: str) -> str:
    url = reverse(f"admin:games_{model}_changelist")
    return format_html('<a href="{}?{}">{}</a>', url, query, text)


@admin.register(Player, site=site)
class PlayerAdmin(ReadOnly):
    list_display = ("name", "kind", "is_active", "created", "activity")
    list_filter = ("is_active", "is_program", "is_staff")
    fields = ("id", "name", "kind", "email", "is_active", "created", "logged_in", "activity")
    search_fields = ("name_key", "email", "=id")
    search_help_text = "A name, an email address or a player's id."
    ordering = ("-created_at",)
    actions = ("ban", "unban")
    created, logged_in = _time_of("created_at"), _time_of("last_login")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return super().get_search_results(request, queryset, folded(search_term))

    def activity(self, player: Player) -> str:
        seats = _link("table", f"seats__player={player.pk}", "Tables")
        return format_html("{} · {}", seats, _link("chatmessage", f"player={player.pk}", "Chat"))

    @admin.action(description="Ban the selected players", permissions=["act"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        if players.filter(is_staff=True).exists():
            self.message_user(request, "Operators can't be banned.", messages.WARNING)
        self._set_banned(request, players.filter(is_staff=False, is_active=True), True)
        self.message_user(request, _REACH_OF_A_BAN, messages.WARNING)

    @admin.action(description="Lift the selected players' bans", permissions=["act"])
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_banned(request, players & Player.objects.banned(), False)

    def _set_banned(self, request: HttpRequest, players: QuerySet[Player], banned: bool) -> None:
        done = "Banned" if banned else "Unbanned"
        for player in players:
            account_changes.set_banned(tables(), player, banned)
            self.log_change(request, player, f"{done}.")
        self.message_user(request, f"{done}: {len(players)}.")


@admin.register(Table, site=site)
class TableAdmin(ReadOnly):
    list_display = ("code", "status", "players", "public", "rated", "created", "chat_link")
    list_filter = ("status", "public", "rated")
    filters_allowed = ("seats__player", "tournament")
    fields = (*list_display, "page", "started", "ended", "host", "rules")
    search_fields = ("code",)
    search_help_text = "A table's code or link, or a player's name."
    ordering = ("-created_at",)
    actions = ("end",)
    created, started, ended = map(_time_of, ("created_at", "started_at", "ended_at"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.defer("secret", "game").prefetch_related("seats")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        if not (name := folded(search_term)):
            return queryset, False
        seats = Seat.objects.filter(Q(player__name_key__contains=name) | Q(name__icontains=name))
        found = Q(code=read_code(search_term) or "") | Q(code__in=seats.values("table"))
        return queryset.filter(found), False

    def players(self, table: Table) -> str:
        return ", ".join(seat.name for seat in table.seats.all())

    def page(self, table: Table) -> str:
        return format_html('<a href="{}">Open the table</a>', table.get_absolute_url())

    @admin.display(description="chat")
    def chat_link(self, table: Table) -> str:
        return _link("chatmessage", f"table={table.code}", "Chat")

    @admin.action(description="End the selected tables", permissions=["act"])
    def end(self, request: HttpRequest, chosen: QuerySet[Table]) -> None:
        live = [table for table in chosen if not table.is_over]
        for table in live:
            send(table.code, EndByOperator())
            self.log_change(request, table, "Ended.")
        self.message_user(request, f"Ended: {len(live)}.")


@admin.register(Tournament, site=site)
class TournamentAdmin(ReadOnly):
    list_display = ("code", "name", "status", "organiser", "players", "round", "public", "created")
    list_filter = ("status", "public")
    fields = (*list_display, "rounds", "real_dice", "links", "starts", "ended", "rules")
    search_fields = ("code",)
    search_help_text = "A tournament's code, link or name."
    ordering = ("-created_at",)
    actions = ("end",)
    created, starts, ended = map(_time_of, ("created_at", "starts_at", "ended_at"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.annotate(size=size_of())

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tournament], search_term: str
    ) -> tuple[QuerySet[Tournament], bool]:
        named = Q(name__icontains=search_term.strip())
        return queryset.filter(Q(code=read_code(search_term) or "") | named), False

    def players(self, tournament: Any) -> int:
        return int(tournament.size)

    def links(self, tournament: Tournament) -> str:
        theirs = _link("table", f"tournament={tournament.code}", "Tables")
        return format_html('<a href="{}">Its page</a> · {}', tournament.get_absolute_url(), theirs)

    @admin.action(description="End the selected tournaments", permissions=["act"])
    def end(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        live = [tournament for tournament in chosen if not tournament.is_over]
        for tournament in live:
            organising.close(tables(), tournament.code, Status.ABANDONED)
            self.log_change(request, tournament, "Ended.")
        self.message_user(request, f"Ended: {len(live)}.")


@admin.register(ChatMessage, site=site)
class ChatAdmin(ReadOnly):
    list_display = ("text", "name", "table_id", "created")
    filters_allowed = ("player", "table")
    fields = ("text", "name", "player", "table", "channel", "created")
    search_fields = ("text", "name", "=table__code")
    ordering = ("-pk",)
    actions = ("remove",)
    created = _time_of("created_at")

    @admin.action(description="Remove the selected messages", permissions=["act"])
    def remove(self, request: HttpRequest, said: QuerySet[ChatMessage]) -> None:
        count = said.count()
        for table in Table.objects.filter(pk__in=said.values("table")):
            self.log_change(request, table, "Removed chat.")
        chat.remove(tables().outbox, said)
        self.message_user(request, f"Removed: {count}.")


@admin.register(Job, site=site)
class JobAdmin(ReadOnly):
    """Those whose last try has failed."""

    list_display = fields = ("name", "arguments", "tries", "problem")
    ordering = ("-pk",)
    actions = ("retry", "discard")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return Job.objects.filter(run_at=None)

    @admin.action(description="Try the selected jobs again", permissions=["act"])
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self.message_user(request, f"Queued: {jobs.update(run_at=timezone.now(), tries=0)}.")

    @admin.action(description="Discard the selected jobs", permissions=["act"])
    def discard(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self.message_user(request, f"Discarded: {jobs.delete()[0]}.")
