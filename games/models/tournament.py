from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from farkelsite.accounts.looks import Colour, Look, avatars_for
from games.models.table import Status

TOURNAMENT_NAME_LENGTH = 60


class TournamentManager(models.Manager["Tournament"]):
    def live(self) -> models.QuerySet["Tournament"]:
        return self.filter(status__in=[Status.WAITING, Status.PLAYING])

    def locked(self, code: str) -> "Tournament":
        """Read it and lock its row, which guards its entrants and placings too."""
        return self.select_for_update(no_key=True).get(code=code)


class Tournament(models.Model):
    code = models.CharField(primary_key=True, max_length=8)
    # Goes up with every change to it, or to its entrants or placings.
    version = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="organised"
    )

    name = models.CharField(max_length=TOURNAMENT_NAME_LENGTH)
    real_dice = models.BooleanField(default=False)
    rules = models.JSONField()
    table_size = models.PositiveSmallIntegerField()
    rounds = models.PositiveSmallIntegerField()
    decision_seconds = models.PositiveIntegerField(null=True)
    public = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True)

    round = models.PositiveSmallIntegerField(default=0)
    between_rounds = models.BooleanField(default=False)
    next_round_at = models.DateTimeField(null=True, help_text="In site time.")
    paused = models.BooleanField(default=False)
    closing_as = models.CharField(
        max_length=9, choices=Status, blank=True, help_text="Once its tables have been ended."
    )

    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = TournamentManager()

    class Meta:
        indexes = [
            models.Index(
                fields=["status", "-created_at"],
                condition=Q(public=True),
                name="public_tournaments",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABANDONED)

    def save_new_version(self) -> None:
        """Call it with the row locked."""
        self.version, self.changed_at = self.version + 1, timezone.now()
        self.save()


class Entrant(models.Model):
    class State(models.TextChoices):
        IN = "in"
        # Not seated again until they say that they are back.
        ABSENT = "absent"
        LEFT = "left"
        REMOVED = "removed"

    # The states of those who may be seated again.
    STAYING = (State.IN, State.ABSENT)

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    # Null for a guest's entry, once they have logged in to an account that has its own.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="entries"
    )
    name = models.CharField(max_length=32, help_text="Unlike any other in the tournament.")
    state = models.CharField(max_length=8, choices=State, default=State.IN)
    back_at = models.DateTimeField(null=True, help_text="When they last said so, in site time.")
    place = models.PositiveSmallIntegerField(null=True, help_text="Once it has finished.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry")]

    def __str__(self) -> str:
        return self.name

    @property
    def look(self) -> Look:
        return self.player.look if self.player else Look(Colour.GREY, avatars_for(self.name)[0])


class Placing(models.Model):
    """An entrant's seat in one round, and their result once its game is over."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="placings", db_index=False)
    round = models.PositiveSmallIntegerField()
    table = models.ForeignKey("Table", models.PROTECT, related_name="placings")
    table_number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()

    # Null while the table plays, and for good if it never began.
    place = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(default=0)
    sixtieths = models.PositiveSmallIntegerField(default=0, help_text="Of a point.")
    read_at_version = models.PositiveIntegerField(null=True, help_text="The table's, once over.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrant", "round"], name="one_seat_a_round")
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} at {self.table_id}"
