"""Why an action was not taken. A refusal changes nothing."""

from typing import ClassVar

from games.engine.english import REFUSALS, Reason


class Refusal(Exception):
    """Has a stable `code` for programs and a `message` for the player.

    Made from a `Reason`, it also has that `reason`'s code, and the `params` in its sentence.
    `sentence` is the message before they are filled in, by which a translation is found.
    """

    code: ClassVar[str]
    message = REFUSALS["other"]
    reason: str | None = None

    def __init__(self, message: str | Reason | None = None, **params: int | str) -> None:
        if isinstance(message, Reason):
            self.reason, message = message.name, str(message.value)
        self.params = params
        self.message = self.sentence = message or self.message
        if self.reason:
            self.message %= {k: f"{v:,}" if isinstance(v, int) else v for k, v in params.items()}
        super().__init__(self.message)


class NotSeated(Refusal):
    code = "not_seated"
    message = REFUSALS[code]


class WrongStatus(Refusal):
    code = "wrong_status"
    message = REFUSALS[code]


class TableFull(Refusal):
    code = "table_full"
    message = REFUSALS[code]


class NotYourTurn(Refusal):
    code = "not_your_turn"
    message = REFUSALS[code]


class IllegalKeep(Refusal):
    code = "illegal_keep"


class CannotBank(Refusal):
    code = "cannot_bank"


class NoOffer(Refusal):
    code = "no_offer"
    message = REFUSALS[code]


class WrongKind(Refusal):
    code = "wrong_kind"
    message = REFUSALS[code]


class NoSuchEntry(Refusal):
    code = "no_such_entry"
    message = REFUSALS[code]


class CannotAmend(Refusal):
    code = "cannot_amend"


class SheetFull(Refusal):
    code = "sheet_full"
