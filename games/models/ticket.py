from django.conf import settings
from django.db import models


class Ticket(models.Model):
    """A player's place in the quick-match queue, kept until their game starts."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ticket"
    )
    players = models.PositiveSmallIntegerField(help_text="The size of game wanted.")
    rating = models.IntegerField(null=True, help_text="Null for a guest or a program.")
    joined_at = models.DateTimeField()
    # Moved on by whichever process holds one of the player's lobby sockets.
    present_until = models.DateTimeField()
    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="tickets")

    def __str__(self) -> str:
        return f"{self.player} for {self.players} players"
