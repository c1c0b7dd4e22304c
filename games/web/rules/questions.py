"""The rules form as a player reads it: a question for each field, in small groups."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine import Dice

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_QUICK, _FULL = (
    pgettext_lazy("length of a game", "Quick"),
    pgettext_lazy("length of a game", "Full"),
)
# Classic is solved for each of these, so its hints and reviews are exact.
GAME_LENGTHS = {2500: _QUICK, 5000: pgettext_lazy("length of a game", "Short"), 10000: _FULL}

_number = lazy(intcomma, str)
_NO = _("No")
_ANY = pgettext_lazy("no least amount to bank", "Any")


class Answer(NamedTuple):
    value: str
    label: StrOrPromise
    note: StrOrPromise = ""
    # In the summary of its group, which leaves out an answer that says nothing.
    says: StrOrPromise = ""


@dataclass(frozen=True)
class Question:
    field: str
    asks: StrOrPromise
    answers: tuple[Answer, ...]
    example: Dice = ()


@dataclass(frozen=True)
class Choice(Question):
    """It has these answers and no others."""

    @property
    def layout(self) -> str:
        return "list" if any(answer.note for answer in self.answers) else "row"


@dataclass(frozen=True)
class Amount(Question):
    """Any number may be typed, and the answers are the usual ones."""

    # In the summary of its group, with the number in place of %(points)s, unless that is 0.
    says: StrOrPromise = ""
    layout = "amount"


class Group(NamedTuple):
    key: str
    title: StrOrPromise
    questions: tuple[Choice | Amount, ...]
    # Its summary when no answer says anything.
    otherwise: StrOrPromise = ""


def _usually(*amounts: int, zero: StrOrPromise = _NO) -> tuple[Answer, ...]:
    return tuple(Answer(_number(amount), _number(amount) if amount else zero) for amount in amounts)


def _no_or_yes(*, no: StrOrPromise = "", yes: StrOrPromise) -> tuple[Answer, ...]:
    return Answer("false", _NO, says=no), Answer("true", _("Yes"), says=yes)


def _lengths(words: Mapping[int, StrOrPromise]) -> tuple[Answer, ...]:
    return tuple(Answer(_number(length), word, _number(length)) for length, word in words.items())


# The ending decides which of these is asked.
LENGTH = (
    Amount("target", _("Points to win"), _lengths(GAME_LENGTHS)),
    Amount(
        "rounds",
        _("Rounds to play"),
        _lengths({5: _QUICK, 10: _FULL, 20: pgettext_lazy("length of a game", "Long")}),
    ),
)

_ENDINGS = (
    Answer(
        "beat_leader",
        _("A last round, to beat the leader"),
        _("The others roll on until they pass the leader, or farkel"),
        _("a last round, to beat the leader"),
    ),
    Answer(
        "last_turn",
        _("A last round, with any bank"),
        _("The others get one more ordinary turn"),
        _("a last round, with any bank"),
    ),
    Answer(
        "equal_turns",
        _("Equal turns for all"),
        _("The round in which the target is reached is played out"),
        _("equal turns for all"),
    ),
    Answer(
        "sudden",
        _("First to the target"),
        _("Nobody gets another turn"),
        _("first to the target wins"),
    ),
    Answer(
        "exact",
        _("Exactly on the target"),
        _("You can’t keep dice that would take you past it"),
        _("first to land exactly on the target"),
    ),
    Answer(
        "rounds",
        _("After a set number of rounds"),
        _("The highest score wins. You can play this alone"),
        _("after a set number of rounds"),
    ),
)
_MULTIPLES = (
    Answer(
        "double",
        _("Each extra die doubles it"),
        # Translators: Four dice that show 4 score 800 points, and five score 1,600.
        _("Four 4s 800, five 1,600"),
        # Translators: An "extra" is a die beyond three of a kind.
        _("each extra doubles"),
    ),
    Answer(
        "add",
        # Translators: Each die beyond three of a kind adds what the three score.
        _("Each adds the three again"),
        _("Four 4s 800, five 1,200"),
        _("each extra adds as much"),
    ),
    Answer(
        "plus_1000",
        # Translators: Each die beyond three of a kind.
        _("Each adds 1,000"),
        _("Four 4s 1,400, five 2,400"),
        _("each extra adds 1,000"),
    ),
    Answer("flat", _("Fixed amounts"), _("The same for any face")),
    Answer(
        "none",
        _("Nothing extra"),
        _("Only three of a kind count"),
        # Translators: An "extra" is a die beyond three of a kind.
        _("no more for extras"),
    ),
)

GROUPS = (
    Group("ending", _("The ending"), (Choice("ending", _("How does the game end?"), _ENDINGS),)),
    Group(
        "turns",
        _("Dice and turns"),
        (
            Choice(
                "dice_count",
                _("How many dice?"),
                (
                    Answer("6", pgettext_lazy("number of dice", "Six"), says=_("six dice")),
                    Answer("5", pgettext_lazy("number of dice", "Five"), says=_("five dice")),
                ),
            ),
            Choice(
                "must_roll_hot_dice",
                _("Must hot dice be rolled again?"),
                _no_or_yes(yes=_("hot dice must be rolled")),
            ),
            Choice(
                "piggyback",
                _("Can the next player take over your points and dice?"),
                _no_or_yes(no=_("no piggyback"), yes=_("piggyback")),
            ),
        ),
    ),
    Group(
        "of-a-kind",
        _("Three or more of a kind"),
        (
            Amount(
                "three_ones",
                _("What do three 1s score?"),
                _usually(300, 1000),
                says=_("three 1s %(points)s"),
            ),
            Choice("multiples", _("What do four, five and six of a kind score?"), _MULTIPLES),
            Amount(
                "four_of_a_kind",
                _("Four of a kind"),
                _usually(0, 1000, 2000),
                says=pgettext_lazy("what so many of a kind score", "four %(points)s"),
            ),
            Amount(
                "five_of_a_kind",
                _("Five of a kind"),
                _usually(0, 2000, 4000),
                says=pgettext_lazy("what so many of a kind score", "five %(points)s"),
            ),
            Amount(
                "six_of_a_kind",
                _("Six of a kind"),
                _usually(0, 3000, 6000),
                says=pgettext_lazy("what so many of a kind score", "six %(points)s"),
            ),
        ),
        otherwise=_("only three of a kind"),
    ),
    Group(
        "straights",
        _("Straights"),
        (
            Amount(
                "straight",
                _("Does a straight score?"),
                _usually(0, 1000, 1500),
                example=(1, 2, 3, 4, 5, 6),
                says=_("straight %(points)s"),
            ),
            Choice("short_straights", _("Do five dice in a row score?"), _no_or_yes(yes="")),
            Amount(
                "low_straight",
                _("Low straight"),
                _usually(0, 500, 1000),
                example=(1, 2, 3, 4, 5),
                says=pgettext_lazy("what that straight scores", "low %(points)s"),
            ),
            Amount(
                "high_straight",
                _("High straight"),
                _usually(0, 750, 1000),
                example=(2, 3, 4, 5, 6),
                says=pgettext_lazy("what that straight scores", "high %(points)s"),
            ),
        ),
        otherwise=pgettext_lazy("no straights score", "none"),
    ),
    Group(
        "combinations",
        _("Other combinations"),
        (
            Amount(
                "full_house",
                _("Does a full house score?"),
                _usually(0, 750, 1500),
                example=(2, 2, 3, 3, 3),
                says=_("full house %(points)s"),
            ),
            Amount(
                "three_pairs",
                _("Do three pairs score?"),
                _usually(0, 750, 1500),
                example=(2, 2, 4, 4, 6, 6),
                says=_("three pairs %(points)s"),
            ),
            Amount(
                "four_and_pair",
                _("Do four and a pair score?"),
                _usually(0, 750, 1500),
                example=(3, 3, 3, 3, 6, 6),
                says=_("four and a pair %(points)s"),
            ),
            Amount(
                "two_triplets",
                _("Do two triplets score?"),
                _usually(0, 1500, 2500),
                example=(2, 2, 2, 4, 4, 4),
                says=_("two triplets %(points)s"),
            ),
            Amount(
                "nothing",
                _("Does “nothing at all” score?"),
                _usually(0, 250, 500),
                says=_("nothing at all %(points)s"),
            ),
        ),
        otherwise=pgettext_lazy("no other combinations score", "none"),
    ),
    # Last, so that a warning of its penalty shows right beneath it.
    Group(
        "banking",
        _("Banking and farkels"),
        (
            Amount(
                "opening",
                _("How much gets you on the board?"),
                _usually(0, 500, 1000, zero=_ANY),
                says=_("%(points)s to get on the board"),
            ),
            Amount(
                "min_bank",
                _("What is the least bank in any turn?"),
                _usually(0, 300, 350, zero=_ANY),
                says=_("every bank %(points)s or more"),
            ),
            Amount(
                "farkel_penalty",
                _("Do three farkels running cost points?"),
                _usually(0, 500, 1000),
                says=_("three farkels cost %(points)s"),
            ),
        ),
        otherwise=_("bank any amount"),
    ),
)
