"""Turn the JSON lists on 0.1.0's tables into rows, and its reviews that were due into jobs."""

import uuid
from collections import defaultdict
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

GROUPS_AT_A_TIME = 200
EXTRA, OWN = 0, 2


def convert(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    rows("Table").filter(quick=True).update(kind="quick")
    # The host's page used to start these, so their deadlines do not allow for it.
    rows("Table").filter(status="waiting", starts_itself=True).update(deadline=F("waiting_since"))

    due = rows("Result").filter(review_due__isnull=False).values_list("table", flat=True)
    for code in list(due.distinct()):
        rows("Job").create(
            name="count_errors", arguments={"code": code}, lane="heavy", run_at=timezone.now()
        )

    codes = list(rows("Table").order_by("group").values_list("group", flat=True).distinct())
    for first in range(0, len(codes), GROUPS_AT_A_TIME):
        some = rows("Table").filter(group__in=codes[first : first + GROUPS_AT_A_TIME])
        some = some.order_by("group", "created_at").defer("game").prefetch_related("seats")
        for code, same_group in groupby(list(some), lambda table: table.group):
            tables = list(same_group)
            if len(tables) > 1 or needs_a_group(tables[0]):
                Conversion(rows, players, code, tables).run()


def needs_a_group(table: Any) -> bool:
    seated = {str(seat.player_id) for seat in table.seats.all()}
    lists = (table.barred, table.expected, table.requests, table.tally)
    return any(lists) or not seated.issuperset(table.members)


class Conversion:
    """One group. 0.1.0 knew a person by their latest player, or else by their name."""

    def __init__(self, rows: Any, players: Any, code: str, tables: list[Any]) -> None:
        self.rows, self.tables = rows, tables
        self.group = rows("Group").create(code=code)
        named = {str(s.player_id) for t in tables for s in t.seats.all() if s.player_id}
        for table in tables:
            named.update(table.barred, table.members)
            named.update(entry["player"] for entry in table.expected + table.requests)
        # A guest who has been swept away since is left out.
        found = players.filter(pk__in=named).values_list("pk", "name")
        self.names = {str(player): name for player, name in found}
        self.members: list[Any] = []
        self.latest_player: dict[uuid.UUID, str | None] = {}
        # For each member, the role of each of their players.
        self.devices: defaultdict[uuid.UUID, dict[str, int]] = defaultdict(dict)

    def run(self) -> None:
        for table in self.tables:
            self.convert_tally(table)
            self.convert_seats(table)
            self.convert_requests(table)
        for player in sorted({p for table in self.tables for p in table.members} & {*self.names}):
            if not any(player in devices for devices in self.devices.values()):
                self.add_device(self.new_member(self.names[player]), player, local=False)
        for table in self.tables:
            self.convert_bars(table)
        self.rows("Member").bulk_create(self.members)
        for member, devices in self.devices.items():
            for player, role in devices.items():
                self.rows("Device").create(member_id=member, player_id=player, role=role)
        self.rows("Table").filter(group=self.group.code).update(new_group=self.group)

    def convert_tally(self, table: Any) -> None:
        members = self.identify([(entry["player"], entry["name"]) for entry in table.tally])
        for entry, member in zip(table.tally, members, strict=True):
            self.rows("Tally").create(
                table=table, member_id=member.pk, name=entry["name"], wins=entry["wins"]
            )

    def convert_seats(self, table: Any) -> None:
        seats = sorted(table.seats.all(), key=lambda seat: seat.number)
        people = table.expected or [
            {"seat": s.number, "player": s.player_id and str(s.player_id), "local": s.local}
            | {"name": s.name}
            for s in seats
            if table.started_at
        ]
        members = self.identify([(None if p["local"] else p["player"], p["name"]) for p in people])
        for person, member in zip(people, members, strict=True):
            self.add_device(member, person["player"], person["local"])
            self.rows("Seat").filter(table=table, number=person["seat"]).update(member=member.pk)
            if table.expected and person["player"] in self.names:
                self.rows("HeldSeat").create(
                    table=table,
                    number=person["seat"],
                    member_id=member.pk,
                    player_id=person["player"],
                    local=person["local"],
                    host=person["host"],
                )

    def convert_requests(self, table: Any) -> None:
        seats = {None, *(seat.pk for seat in table.seats.all())}
        for request in table.requests:
            if request["player"] in self.names and request["seat_id"] in seats:
                self.rows("SeatRequest").create(
                    table=table,
                    number=request["id"],
                    player_id=request["player"],
                    lapses_at=datetime.fromtimestamp(request["until"], UTC),
                    **{field: request[field] for field in ("name", "kind", "seat_id", "declined")},
                )

    def convert_bars(self, table: Any) -> None:
        for player in (each for each in dict.fromkeys(table.barred) if each in self.names):
            member = next((m for m in self.members if self.devices[m.pk].get(player) == OWN), None)
            if member is None:
                member = self.new_member(self.names[player], admitted=False)
                self.add_device(member, player, local=False)
            self.rows("Bar").create(table=table, member_id=member.pk)

    def identify(self, people: list[tuple[str | None, str]]) -> list[Any]:
        """A different member for each (player or None, name)."""
        found: list[Any] = [None] * len(people)
        for index, (player, _) in enumerate(people):
            theirs = (m for m in self.members if player and self.latest_player.get(m.pk) == player)
            found[index] = next((m for m in theirs if m not in found), None)
        for index, (_, name) in enumerate(people):
            namesakes = (m for m in self.members if m not in found and same(m.name, name))
            found[index] = found[index] or next(namesakes, None)
        for index, (player, name) in enumerate(people):
            member = found[index] = found[index] or self.new_member(name)
            member.name, self.latest_player[member.pk] = name, player
        return found

    def new_member(self, name: str, admitted: bool = True) -> Any:
        model = self.rows("Member").model
        self.members.append(model(pk=uuid.uuid4(), group=self.group, name=name, admitted=admitted))
        return self.members[-1]

    def add_device(self, member: Any, player: str, local: bool) -> None:
        """A name carried the wins but proved nothing, so only the latest device is their own."""
        devices = self.devices[member.pk]
        if player in self.names and local:
            devices.setdefault(player, EXTRA)
        elif player in self.names:
            devices |= dict.fromkeys(devices, EXTRA) | {player: OWN}


def same(name: str, other: str) -> bool:
    return name.casefold() == other.casefold()


class Migration(migrations.Migration):
    dependencies = [("games", "0002_groups_jobs_and_kinds")]

    operations = [migrations.RunPython(convert)]
