from django.conf import settings
from django.db import models


class Seat(models.Model):
    """A place at a table. One player may hold several, and a bot's has no player."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="seats", db_index=False)
    # The order round the table. It may have gaps until the start, and never changes after.
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats"
    )
    name = models.CharField(max_length=32, help_text="Unlike any other at the table.")
    kind = models.CharField(max_length=8, blank=True, help_text="guest, account or program.")
    bot = models.CharField(max_length=8, blank=True, help_text="A bot's level.")
    local = models.BooleanField(default=False, help_text="An extra seat on its player's device.")
    seed = models.CharField(max_length=32, blank=True)

    arrived = models.BooleanField(default=True, help_text="False until a matched player comes.")
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="Turns running.")
    away_since = models.DateTimeField(null=True)
    handovers = models.PositiveSmallIntegerField(default=0, help_text="To another player.")
    in_rematch = models.BooleanField(default=False)
    rating = models.JSONField(null=True, help_text="before, after and provisional, if rated.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_seat_a_place")]

    def __str__(self) -> str:
        return self.name
