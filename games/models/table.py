from django.conf import settings
from django.db import models
from django.urls import reverse


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class DeadlineLane(models.TextChoices):
    """Claimed apart, so that no clock waits behind a bot that is thinking."""

    CLOCK = "clock"
    BOT = "bot"


class TableManager(models.Manager["Table"]):
    def live(self) -> models.QuerySet["Table"]:
        return self.filter(status__in=[Status.WAITING, Status.PLAYING])


class Table(models.Model):
    """One game, from its waiting room to its result. Only `games.tables` writes to it."""

    code = models.CharField(primary_key=True, max_length=8)
    # Goes up with every change to the table, or to a row that `TableState` holds.
    version = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)

    kind = models.CharField(max_length=16, default="live", help_text="See games.tables.kinds.")
    rules = models.JSONField()
    max_seats = models.PositiveSmallIntegerField()
    public = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    decision_seconds = models.PositiveIntegerField(null=True)
    turn_days = models.PositiveSmallIntegerField(null=True, help_text="In a game over days.")
    coach = models.BooleanField(default=False, help_text="Players may ask for hints.")

    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    starts_itself = models.BooleanField(default=False, help_text="Once every held seat is taken.")
    # Whom to charge for solving the rules, if the game starts by itself. Cleared at the start.
    opened_from = models.UUIDField(null=True, help_text="A keyed hash of an address.")

    # Null until the table needs one, so that most tables load and save nothing but their seats.
    group = models.ForeignKey("Group", models.PROTECT, null=True, related_name="tables")
    # For a rematch: the seat that began the game before.
    last_starter = models.PositiveSmallIntegerField(null=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="previous")
    tournament = models.ForeignKey("Tournament", models.PROTECT, null=True, related_name="tables")
    final = models.BooleanField(default=False, help_text="Its tournament takes no correction now.")

    secret = models.CharField(max_length=64)
    seeds = models.JSONField(default=list)
    game = models.JSONField(null=True)
    event_count = models.PositiveIntegerField(default=0)

    paused = models.BooleanField(default=False)
    stand_in = models.BooleanField(default=False, help_text="A stand-in is finishing this turn.")
    reminded = models.BooleanField(default=False, help_text="That this turn's days are nearly up.")
    # These three are in site time, which leaves out downtime: see `games.runtime.site_clock`.
    waiting_since = models.DateTimeField()
    nudged_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)
    deadline_lane = models.CharField(max_length=8, choices=DeadlineLane, default=DeadlineLane.CLOCK)

    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    objects = TableManager()

    class Meta:
        indexes = [
            # Not led by `public`: SQLite cannot use an index for a bare boolean column.
            models.Index(fields=["status", "-created_at"], name="table_listing"),
            # So that the lobby's lists pass over games over days, however many there are.
            models.Index(
                fields=["status", "-created_at"],
                condition=models.Q(public=True),
                name="public_tables",
            ),
            models.Index(fields=["deadline_lane", "deadline"], name="table_deadlines"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABANDONED)
