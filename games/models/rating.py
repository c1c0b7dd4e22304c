from django.conf import settings
from django.db import models

FIRST_RATING = 1500
FIRST_DOUBT = 100
PROVISIONAL_GAMES = 10


class Tier(models.IntegerChoices):
    """The leaderboard's first sort key, so that one index holds its whole order."""

    SETTLED = 0
    PROVISIONAL = 1
    UNLISTED = 2


class Rating(models.Model):
    """Made by a player's first rated game."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="rating"
    )
    mu = models.FloatField(default=FIRST_RATING)
    sigma = models.FloatField(default=FIRST_DOUBT)
    games = models.PositiveIntegerField(default=0)
    tier = models.PositiveSmallIntegerField(choices=Tier, default=Tier.PROVISIONAL)

    class Meta:
        indexes = [models.Index(fields=["tier", "-mu", "player"], name="rating_order")]

    def __str__(self) -> str:
        return f"{self.shown}{'?' if self.provisional else ''}"

    @property
    def shown(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES
