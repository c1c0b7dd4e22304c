"""Reading a game's record from a file that anyone may have written."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

# The newest. Format 1 is still written for any game that its readers can check.
RECORD_FORMAT = 2

# Reading takes memory by the value, not by the byte. This is room for some 150,000 events.
_MOST_VALUES = 2_000_000

_T = TypeVar("_T")
# Stops at the first fault, so that a million of them are not each described.
_List = Annotated[list[_T], Field(fail_fast=True)]
_Hash = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")]
_Seed = Annotated[str, Field(pattern=r"^([0-9a-f]{32})?$")]
_SHAPES = {
    "commitment": "should be 64 hex digits",
    "secret": "should be 64 hex digits",
    "seeds": "should be 32 lower-case hex digits, or empty",
}


class UnreadableRecord(ValueError):
    """This is not the whole record of a game that is over, so nothing can be checked."""


class _Part(BaseModel, strict=True):
    """Fields that are not known are ignored, since a format may gain some."""


class RecordedSeat(_Part):
    seat: int
    name: str
    score: int
    place: int | None


class RecordedEvent(_Part):
    n: int
    type: str
    seat: int | None
    dice: _List[int] | None = None
    points: int | None = None
    seats: int | None = None
    reason: str | None = None
    real_dice: bool | None = None
    entry: int | None = None


class Record(_Part):
    format: int
    code: str
    rules: dict[str, Any]
    seats: _List[RecordedSeat]
    winner: int | None
    commitment: _Hash
    seeds: _List[_Seed]
    first: int | None
    secret: _Hash
    events: _List[RecordedEvent]


def read_record(data: bytes) -> Record:
    """From JSON in UTF-8, UTF-16 or UTF-32. Raises `UnreadableRecord`."""
    found = _parsed(data)
    if not isinstance(found, dict) or "format" not in found:
        raise UnreadableRecord('This is not a Farkel record: it has no "format".')
    if type(found["format"]) is not int or found["format"] < 1:
        raise UnreadableRecord(
            f"The record is damaged. format: should be a number such as 1, "
            f"not {json.dumps(found['format'])[:40]}."
        )
    if found["format"] > RECORD_FORMAT:
        raise UnreadableRecord(
            f"The record is in format {found['format']}, which is newer than this program's "
            f"format {RECORD_FORMAT}. Upgrade Farkel to check it."
        )
    if found.get("secret", "") is None:
        raise UnreadableRecord(
            "The game was unfinished when this record was saved, so it has no secret yet. "
            "Download it again after the end. A daily game's comes once its day is over."
        )
    try:
        record = Record.model_validate(found)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = ".".join(map(str, error["loc"]))
        shape = error["type"] == "string_pattern_mismatch" and _SHAPES[str(error["loc"][0])]
        raise UnreadableRecord(
            f"The record is damaged. {place}: {shape or error['msg']}."
        ) from None
    _require_whole_game(record.events)
    return record


def _parsed(data: bytes) -> Any:
    if sum(map(data.count, b",[{")) > _MOST_VALUES:
        raise UnreadableRecord(f"The file is too large for a record: over {_MOST_VALUES:,} values.")
    try:
        return json.loads(data, parse_float=_number, object_pairs_hook=_without_repeats)
    except UnreadableRecord:
        raise
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise UnreadableRecord("The file is empty.") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise UnreadableRecord(
            f"The file is truncated, or is not JSON ({place}: {error.msg})."
        ) from None
    except UnicodeDecodeError:
        raise UnreadableRecord("The file is truncated, or is not UTF-8 or UTF-16 text.") from None
    except (ValueError, RecursionError):
        raise UnreadableRecord("This is not a Farkel record: its JSON is too unusual.") from None


def _number(text: str) -> float:
    """Some tools write 500 as 500.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # With a key twice, a person could read one winner in the file while another was checked.
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise UnreadableRecord(f"The record is damaged. {key!r} has two values.")
        found[key] = value
    return found


def _require_whole_game(events: list[RecordedEvent]) -> None:
    if [(event.n, event.type) for event in events] == [(0, "ended")]:
        raise UnreadableRecord("No game was played at this table, so there is nothing to check.")
    if events and events[0].n > 0:
        raise UnreadableRecord(
            f"The record is truncated: it begins at event {events[0].n}. Download all of it."
        )
    if not any(event.type == "ended" for event in events):
        raise UnreadableRecord("The record is truncated: its events stop before the game's end.")
