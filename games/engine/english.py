"""The English for refusals and combinations. The rest of the engine deals in codes."""

from enum import Enum, unique


def gettext_noop(sentence: str) -> str:
    """Puts a sentence in the site's catalogues, without the engine's importing Django."""
    return sentence


_COUNTS = ("one", "two", "three", "four", "five", "six")

COMBINATIONS = {
    "low_straight": "Low straight",
    "high_straight": "High straight",
    "straight": "Straight",
    "full_house": "Full house",
    "three_pairs": "Three pairs",
    "four_and_pair": "Four and a pair",
    "two_triplets": "Two triplets",
    "nothing": "Nothing at all",
}
# For a refusal that gives no reason.
REFUSALS = {
    "other": gettext_noop("That can't be done."),
    "not_seated": gettext_noop("You are not playing at this table."),
    "wrong_status": gettext_noop("The game is over."),
    "table_full": gettext_noop("Every seat is taken, but you can watch."),
    "not_your_turn": gettext_noop("It isn't your turn."),
    "no_offer": gettext_noop("There are no points on offer just now."),
    "wrong_kind": gettext_noop("That can't be done at this kind of table."),
    "no_such_entry": gettext_noop("There is no such turn on the score sheet."),
}


class Reason(Enum):
    """A catalogue of reasons to refuse. A member's name is its code, and its value its sentence."""


@unique
class Why(Reason):
    not_in_roll = gettext_noop("You can keep only dice that you have just rolled.")
    nothing_kept = gettext_noop("Keep at least one scoring die first.")
    not_scoring = gettext_noop("Every die that you keep has to score.")
    not_rolled = gettext_noop("Roll first: there is nothing to bank yet.")
    opening = gettext_noop("You need %(points)s in one turn to get on the board.")
    min_bank = gettext_noop("You need at least %(points)s in a turn to bank.")
    beat_leader = gettext_noop("You need %(points)s this turn to pass the leader.")
    exact = gettext_noop("You need exactly %(points)s this turn to land on the target.")
    past_target = gettext_noop(
        "That would go past the target. This turn can make %(points)s at most."
    )
    hot_dice = gettext_noop("Hot dice have to be rolled again.")
    not_a_total = gettext_noop("A turn's total is a multiple of %(step)s, up to %(points)s.")
    entry_in_the_way = gettext_noop(
        "That would leave a total on the sheet that couldn't have been banked."
    )
    ends_sooner = gettext_noop(
        "The game would have ended before the later turns. Undo those first."
    )
    latecomer_in_the_way = gettext_noop(
        "The last round would have begun before the latecomer joined."
    )
    too_many_entries = gettext_noop("A score sheet holds %(count)s turns.")
    too_many_corrections = gettext_noop("A score sheet can be corrected %(count)s times.")
    last_round = gettext_noop("The last round has begun, so it's too late to join this game.")


def of_a_kind(count: int, face: int) -> str:
    return f"{_COUNTS[count - 1].title()} {face}{'' if count == 1 else 's'}"


def twice(name: str) -> str:
    return f"{name} twice"
