"""Why an action was not taken. A refusal changes nothing."""

from typing import ClassVar


class Refusal(Exception):
    """Has a stable `code` for programs and a `message` for the player."""

    code: ClassVar[str]
    message = "That can't be done."

    def __init__(self, message: str | None = None) -> None:
        self.message = message or self.message
        super().__init__(self.message)


class NotSeated(Refusal):
    code = "not_seated"
    message = "You are not playing at this table."


class WrongStatus(Refusal):
    code = "wrong_status"
    message = "The game is over."


class TableFull(Refusal):
    code = "table_full"
    message = "Every seat is taken, but you can watch."


class NotYourTurn(Refusal):
    code = "not_your_turn"
    message = "It isn't your turn."


class IllegalKeep(Refusal):
    code = "illegal_keep"


class CannotBank(Refusal):
    code = "cannot_bank"
