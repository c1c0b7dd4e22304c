"""Count the games against one bot that are stored already."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, OuterRef, Q


def fill_in(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    third_seat = rows("Seat").filter(table=OuterRef("table"), number=2)
    counts = (
        rows("Result")
        .filter(~Exists(third_seat), place__isnull=False, table__seats__bot__gt="")
        .values_list("player", "table__seats__bot")
        .annotate(won=Count("pk", filter=Q(place=1)), lost=Count("pk", filter=Q(place=2)))
    )
    records: dict[Any, dict[str, list[int]]] = defaultdict(dict)
    for player, level, won, lost in counts:
        records[player][level] = [won, lost]
    for player, against_bots in records.items():
        rows("Career").filter(pk=player).update(against_bots=against_bots)


class Migration(migrations.Migration):
    dependencies = [("games", "0013_records_against_bots")]

    operations = [migrations.RunPython(fill_in)]
