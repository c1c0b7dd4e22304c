"""What a player is asked next, what an answer does, and how they are doing."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from farkelsite.accounts.models import Player
from games.engine import Move
from games.models import Answer, Card, Question
from games.practice.problems import Problem, code_of
from games.practice.puzzles import puzzle

AFTER_WRONG = timedelta(minutes=10)
AFTER_RIGHT = timedelta(days=2)
RECENT_ANSWERS = 10
# After so many due cards in a row, the next question is a new puzzle.
_CARDS_RUNNING = 2


class Progress(NamedTuple):
    answers: int = 0
    right: int = 0
    mastered: int = 0
    learning: int = 0
    # Whether each of the latest answers was right, oldest first.
    recent: tuple[bool, ...] = ()


def next_question(player: Player | None, address: str) -> Question:
    """The same until it is answered, unless a card falls due. Raises `RateLimited` and `Busy`."""
    if player is None:
        return puzzle(1, address)
    if (player.answers.count() + 1) % (_CARDS_RUNNING + 1):
        due = player.cards.filter(due_at__lte=timezone.now()).select_related("question")
        # What has been asked before comes first, or new games would keep it waiting for ever.
        again = due.exclude(was_right=None).order_by("due_at", "pk")
        if card := again.first() or due.order_by("-question__cost", "pk").first():
            return card.question
    reached = player.cards.aggregate(number=Max("question__puzzle", default=0))["number"]
    return puzzle(reached + 1, address)


def questions_open_to(player: Player | None) -> QuerySet[Question]:
    """Puzzles, and their own mistakes. Anyone else's would show the dice of a daily game."""
    own = Card.objects.filter(player=player) if player else Card.objects.none()
    return Question.objects.filter(Q(puzzle__isnull=False) | Q(pk__in=own.values("question")))


def cards_from(code: str, player: Player) -> list[Card]:
    """A game's, costliest first."""
    cards = player.cards.filter(question__table=code).select_related("question")
    return list(cards.order_by("-question__cost", "question__event"))


def is_due(card: Card) -> bool:
    return card.due_at is not None and card.due_at <= timezone.now()


def times_answered(player: Player | None, question: Question) -> int:
    return player.answers.filter(question=question).count() if player else 0


@transaction.atomic
def answer(player: Player, question: Question, move: Move, answered_before: int) -> bool:
    """Says whether it counted: only if the card is due, and has had no answer since it was shown.

    So nobody is credited for what they have only just been told.
    """
    now, cards = timezone.now(), Card.objects.select_for_update()
    card, is_new = cards.get_or_create(player=player, question=question, defaults={"due_at": now})
    if not is_due(card) or times_answered(player, question) != answered_before:
        return False
    right = Problem.of(question).is_right(move)
    # A puzzle that is solved at first sight has nothing to teach.
    card.due_at = None if right and (card.was_right or is_new) else _next_time(now, right)
    card.was_right = right
    card.save(update_fields=["due_at", "was_right"])
    Answer.objects.create(
        player=player, question=question, move=code_of(move), right=right, answered_at=now
    )
    return True


def _next_time(now: datetime, right: bool) -> datetime:
    return now + (AFTER_RIGHT if right else AFTER_WRONG)


def progress_of(player: Player | None) -> Progress:
    if player is None:
        return Progress()
    latest = player.answers.order_by("-answered_at", "-pk").values_list("right", flat=True)
    answers = player.answers.aggregate(all=Count("pk"), hits=Count("pk", filter=Q(right=True)))
    cards = player.cards.aggregate(all=Count("pk"), learning=Count("due_at"))
    return Progress(
        answers=answers["all"],
        right=answers["hits"],
        mastered=cards["all"] - cards["learning"],
        learning=cards["learning"],
        recent=tuple(latest[:RECENT_ANSWERS])[::-1],
    )
