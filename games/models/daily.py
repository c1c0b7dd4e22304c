from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

# The first and the last time zones, as hours from UTC.
FIRST_ZONE, LAST_ZONE = timedelta(hours=14), timedelta(hours=-12)


class Day(models.Model):
    """One date's dice. All of its tables have this secret, and find their date by it."""

    date = models.DateField(primary_key=True)
    secret = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def ends_at(self) -> datetime:
        """When the date is over everywhere."""
        return datetime.combine(self.date + timedelta(days=1), time(), UTC) - LAST_ZONE


class DailyGame(models.Model):
    """One player's game with one date's dice."""

    table = models.OneToOneField("Table", models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_games", db_index=False
    )
    day = models.ForeignKey(Day, models.PROTECT, related_name="games", db_index=False)
    started_at = models.DateTimeField()
    practice = models.BooleanField(default=False, help_text="Not their one game of that date.")
    score = models.IntegerField(null=True, help_text="Null until all its turns are played.")
    counts = models.BooleanField(default=False, help_text="Finished in time, and not practice.")
    given_up = models.FloatField(null=True, help_text="Null until it has been reviewed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "day"], condition=Q(practice=False), name="one_game_a_date"
            )
        ]
        indexes = [
            models.Index(fields=["player", "day"], name="daily_calendar"),
            models.Index(
                fields=["day", "-score", "given_up"], condition=Q(counts=True), name="daily_list"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} on {self.day_id}"

    def get_absolute_url(self) -> str:
        """The page with its player's result."""
        page = reverse("daily", args=[self.day_id])
        return f"{page}?game={self.table_id}" if self.practice else page
