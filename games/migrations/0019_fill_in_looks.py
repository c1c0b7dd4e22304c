"""Give each stored seat the colour that its place had, and an avatar."""

from typing import Any

from django.db import migrations

COLOURS = ("orange", "blue", "purple", "green", "pink", "gold", "teal", "grey")
AVATARS = ("fox", "owl", "cat", "frog", "bear", "rabbit", "penguin", "lion")


def fill_in(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    for place in range(1, len(COLOURS)):
        seats.filter(number=place).update(colour=COLOURS[place], avatar=AVATARS[place])
    # Until the start, the numbers may have gaps.
    for seat in list(seats.filter(table__started_at=None)):
        place = seats.filter(table=seat.table_id, number__lt=seat.number).count()
        seats.filter(pk=seat.pk).update(colour=COLOURS[place], avatar=AVATARS[place])
    seats.exclude(bot="").update(avatar="robot")


class Migration(migrations.Migration):
    dependencies = [("games", "0018_looks")]

    operations = [migrations.RunPython(fill_in)]
