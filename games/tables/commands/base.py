"""What a command is, and the base classes for each sort of sender."""

import uuid
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from games.engine import NotSeated, Refusal
from games.protocol.refusals import NotHost
from games.runtime.threads import Pool, Threads
from games.tables.draft import Draft, Sender
from games.tables.edits import hosting
from games.tables.state import TableState
from games.tables.storage.receipts import Receipt

CommandId = Annotated[str, Field(max_length=64)]


def new_command_id() -> str:
    return uuid.uuid4().hex


class Command:
    def edit(self, draft: Draft) -> None:
        """Alter the draft, or raise a `Refusal`. It may run several times, and does no I/O."""
        raise NotImplementedError

    def receipt(self, sender: Sender) -> Receipt | None:
        return None

    def check_sender(self, state: TableState, sender: Sender | None) -> None:
        """Raise any refusal that comes before `id_reused`."""


class LookingUp(Command):
    """A command that needs something from outside the table. `edit` gets it as `draft.found`."""

    def look_up(self, state: TableState, sender: Sender | None) -> object:
        raise NotImplementedError

    def pool(self, threads: Threads) -> Pool:
        return threads.changes


class ClientCommand(BaseModel, Command):
    """A command that is in the protocol, so that any client may send it."""

    model_config = ConfigDict(strict=True, frozen=True)
    # The answer to someone who has not even given a name.
    refusal_for_strangers: ClassVar[type[Refusal]] = NotSeated

    id: CommandId

    def receipt(self, sender: Sender) -> Receipt:
        # Receipts are stored, so neither this text nor a released command's fields may change.
        return Receipt.of(sender.player.pk, self.id, repr(self.model_dump(exclude_defaults=True)))


class HostCommand(ClientCommand):
    refusal_for_strangers = NotHost

    def edit(self, draft: Draft) -> None:
        draft.require_host(draft.player)
        hosting.answer_nudge(draft)
        self.edit_as_host(draft)

    def edit_as_host(self, draft: Draft) -> None:
        raise NotImplementedError
