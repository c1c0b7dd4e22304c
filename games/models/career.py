"""Running totals, so that a profile costs the same however many games are behind it."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Play(models.Model):
    """How someone played, in one game or in all. Only their own turns and choices count."""

    turns = models.PositiveIntegerField(default=0)
    farkels = models.PositiveIntegerField(default=0)
    banked = models.PositiveBigIntegerField(default=0)
    best_turn = models.PositiveIntegerField(default=0)
    decisions = models.PositiveIntegerField(default=0, help_text="Those that have been reviewed.")
    errors = models.FloatField(default=0, help_text="The win chance that they gave up.")

    class Meta:
        abstract = True

    @property
    def mean_turn(self) -> float | None:
        return self.banked / self.turns if self.turns else None

    @property
    def farkel_percent(self) -> float | None:
        return 100 * self.farkels / self.turns if self.turns else None

    @property
    def error_percent(self) -> float | None:
        return 100 * self.errors / self.decisions if self.decisions else None


class Career(Play):
    """The sum of a player's results. Its row lock also guards their rivalries and rating."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="career"
    )
    games = models.PositiveIntegerField(default=0)
    finished = models.PositiveIntegerField(default=0, help_text="Games that were not ended early.")
    wins = models.PositiveIntegerField(default=0)
    against_bots = models.JSONField(
        default=dict, help_text="By level: games won and lost, one to one."
    )

    def __str__(self) -> str:
        return f"Career of {self.player}"

    @property
    def win_percent(self) -> float | None:
        return 100 * self.wins / self.finished if self.finished else None


class Rivalry(models.Model):
    """The finished games that two players have shared, from the side of one of them."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    rival = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(default=timezone.now, help_text="When the latest ended.")
    private = models.BooleanField(default=False, help_text="One of them was at a private table.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rival"], name="one_rivalry")]
        indexes = [
            models.Index(fields=["player", "-played_at"], name="recent_rivals"),
            # A regular of quick matches has far more rivals than friends.
            models.Index(fields=["player"], condition=models.Q(private=True), name="friends"),
        ]

    def __str__(self) -> str:
        return f"{self.player} against {self.rival}"
