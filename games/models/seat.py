from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.lookups import In


class _Unindexed(models.Func):
    """A column by whose index SQLite may not search."""

    template = "%(expressions)s"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="+%(expressions)s", **context)


def player_among(players: Collection[str | UUID]) -> "In[Any]":
    """A filter for the rows of live tables, which has SQLite find them by table.

    Having no statistics, it might go by player, and so through every game of a regular's.
    """
    return In(_Unindexed("player", output_field=models.UUIDField()), players)


def seats_one_of(players: Collection[str | UUID]) -> models.Exists:
    """A filter for live tables."""
    return models.Exists(Seat.objects.filter(player_among(players), table=models.OuterRef("pk")))


class Seat(models.Model):
    """A place at a table. One player may hold several, and a bot's has no player."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="seats", db_index=False)
    # The order round the table. It may have gaps until the start, and never changes after.
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats"
    )
    member = models.ForeignKey("Member", models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=32, help_text="Unlike any other at the table.")
    colour = models.CharField(max_length=8, help_text="Unlike any other at the table.")
    avatar = models.CharField(max_length=8)
    kind = models.CharField(max_length=8, blank=True, help_text="guest, account or program.")
    bot = models.CharField(max_length=8, blank=True, help_text="A bot's level.")
    local = models.BooleanField(default=False, help_text="An extra seat on its player's device.")
    real_dice = models.BooleanField(default=False, help_text="To find a player's score pads by.")
    unfinished = models.BooleanField(default=False, help_text="To find a player's live tables by.")
    seed = models.CharField(max_length=32, blank=True)

    arrived = models.BooleanField(default=True, help_text="False until a matched player comes.")
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="Turns running.")
    away_since = models.DateTimeField(null=True, help_text="In site time.")
    # In a game over days, in site time. Only the person to move has an end, and not in a pause.
    turn_ends_at = models.DateTimeField(null=True)
    nudged_at = models.DateTimeField(null=True)
    handovers = models.PositiveSmallIntegerField(default=0, help_text="To another player.")
    in_rematch = models.BooleanField(default=False)
    rating = models.JSONField(null=True, help_text="before, after and provisional, if rated.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_seat_a_place")]
        indexes = [
            models.Index(fields=["player", "table"], condition=Q(real_dice=True), name="pad_seats"),
            models.Index(
                fields=["player", "unfinished"],
                condition=Q(unfinished=True),
                name="unfinished_seats",
            ),
            models.Index(
                fields=["player", "turn_ends_at"],
                condition=Q(turn_ends_at__isnull=False),
                name="turns_waiting",
            ),
        ]

    def __str__(self) -> str:
        return self.name


class HeldSeat(models.Model):
    """A place that a waiting room keeps for someone. It stays until the game starts."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    member = models.ForeignKey("Member", models.CASCADE, related_name="+")
    # The device that they last played on, and whether as an extra seat there.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    local = models.BooleanField(default=False)
    # As they were in the game before, if there was one.
    colour = models.CharField(max_length=8, blank=True)
    avatar = models.CharField(max_length=8, blank=True)
    host = models.BooleanField(default=False, help_text="They take charge on sitting down.")
    declined = models.BooleanField(default=False, help_text="It is free, and stays to say so.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_hold_a_place")]

    def __str__(self) -> str:
        return f"Seat {self.number} at {self.table_id}"


class SeatRequest(models.Model):
    """Something that a player has asked of those at a private table."""

    class Kind(models.TextChoices):
        CLAIM = "claim", "Their own seat, from another device"
        JOIN = "join", "A new seat in mid-game"
        KNOCK = "knock", "The way in from an older link"

    table = models.ForeignKey("Table", models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField(help_text="The version that it made.")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    name = models.CharField(max_length=32)
    kind = models.CharField(max_length=8, choices=Kind)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    # One that was declined stays a while, to say so.
    declined = models.BooleanField(default=False)
    lapses_at = models.DateTimeField(help_text="In site time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_request_each")]

    def __str__(self) -> str:
        return f"{self.name}: {self.kind}"
