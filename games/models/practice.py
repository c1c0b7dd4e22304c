"""Practice: see `games.practice`."""

from django.conf import settings
from django.db import models


class Question(models.Model):
    """A position with the worth of each move: a mistake from a game, or the solver's puzzle."""

    puzzle = models.PositiveIntegerField(null=True, unique=True, help_text="Counted from 1.")
    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="+", db_index=False)
    event = models.PositiveIntegerField(null=True, help_text="The first event of the mistake.")

    rules = models.JSONField()
    game = models.JSONField()
    worths = models.JSONField(help_text="[move, win chance or final score], best first.")
    exact = models.BooleanField(help_text="Whether the worths are solved, and not estimated.")
    tempting = models.CharField(max_length=16, help_text="The move played, or the obvious one.")
    cost = models.FloatField(help_text="Of that move, as a share of a win.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "event"], name="one_question_each")]

    def __str__(self) -> str:
        return f"Puzzle {self.puzzle}" if self.puzzle else f"Event {self.event} at {self.table_id}"


class Card(models.Model):
    """A question in one player's deck, and when it is next to be asked."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="cards", db_index=False
    )
    question = models.ForeignKey(Question, models.CASCADE, related_name="cards")
    due_at = models.DateTimeField(null=True, help_text="Null once it is mastered.")
    was_right = models.BooleanField(null=True, help_text="The latest answer. Null before any.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "question"], name="one_card_each")]

    def __str__(self) -> str:
        return f"{self.question} for {self.player}"


class Answer(models.Model):
    """An answer that counted: one given while its card was due."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="answers", db_index=False
    )
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")
    move = models.CharField(max_length=16)
    right = models.BooleanField()
    answered_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["player", "-answered_at"], name="latest_answers"),
            models.Index(fields=["player", "question"], name="own_answers"),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.move}"


class SearchedGame(models.Model):
    """A game whose mistakes, if it had any, are among this player's cards."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="searched_games", db_index=False
    )
    table = models.ForeignKey("Table", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "table"], name="searched_once")]

    def __str__(self) -> str:
        return f"{self.table_id} for {self.player}"
