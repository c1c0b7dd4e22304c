"""`farkel verify`: check a game's record. It needs no site."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

from games.engine import Game
from games.engine.pad import Pad
from games.engine.records.audit import FalseRecord, audit
from games.engine.records.reading import Record, UnreadableRecord, read_record
from games.wording.rules import rules_in_a_line

MOST_MEGABYTES = 16
FALSE, UNREADABLE = 1, 2
# Not printable to Python, but part of Persian words and of emoji.
_JOINERS = "\u200c\u200d"


def main(arguments: Sequence[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        record = read_record(_contents(options.file))
        game = audit(record, options.commitment, options.seed)
    except UnreadableRecord as problem:
        _say(f"Can't check {options.file}. {problem}", sys.stderr)
        return UNREADABLE
    except FalseRecord as problem:
        _say(f"FAILED. {problem}", sys.stderr)
        return FALSE
    for line in _report(record, game, options):
        _say(line, sys.stdout)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="farkel verify",
        description="Replay a game's record, and check its commitment, rolls, scores and winner.",
        epilog="Exits with 0 if all is right, 1 if something is wrong, 2 if it can't be checked.",
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a record, from a review page")
    parser.add_argument(
        "--commitment", type=_hex(64), metavar="HEX", help="the one shown before the game"
    )
    parser.add_argument(
        "--seed", type=_hex(32), metavar="HEX", action="append", default=[], help="one you sent"
    )
    return parser


def _hex(digits: int) -> Callable[[str], str]:
    def read(typed: str) -> str:
        if not re.fullmatch(f"[0-9a-f]{{{digits}}}", text := typed.strip().lower()):
            raise argparse.ArgumentTypeError(f"must be {digits} hex digits")
        return text

    return read


def _contents(path: Path) -> bytes:
    most = MOST_MEGABYTES * 2**20
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise UnreadableRecord(f"{error.strerror}.") from None
    if len(data) > most:
        raise UnreadableRecord(f"The file is too large for a record: over {MOST_MEGABYTES} MB.")
    return data


def _report(record: Record, game: Game, options: argparse.Namespace) -> Iterator[str]:
    if isinstance(game, Pad):
        yield from _report_on_pad(record, game)
        return
    rolls = sum(event.type == "rolled" for event in record.events)
    seeded = sum(map(bool, record.seeds))
    yield f"OK. Game {record.code} ({rules_in_a_line(game.rules)}) checks out."
    yield f"- The secret matches the commitment {record.commitment.lower()}."
    yield f"- Every roll follows from the secret and the seeds. Rolls: {rolls}."
    yield f"- {seeded} of the {len(record.seeds)} starting seats gave a seed."
    if options.seed:
        yield "- Each seed that you gave is among them."
    how = (
        "as drawn" if record.first is None else "not by a draw but as the record names (a rematch)"
    )
    if len(record.seeds) > 1:
        yield f"- Seat {game.first} went first, {how}."
    yield "- Every move is legal, and every score is right:"
    yield from _result(record, game)
    if options.commitment:
        yield "The commitment is the one that you gave, so the dice were fixed when you noted it."
    else:
        yield "If that commitment was shown before the game, the dice were fixed before it too."
    yield "The names are not covered: nothing here shows who played in which seat."
    yield "Nor is the game's code, or a rule that made no difference to the play."
    yield "This cannot show that the site's operator never looked ahead."


def _report_on_pad(record: Record, game: Pad) -> Iterator[str]:
    yield f"OK. Score pad {record.code} ({rules_in_a_line(game.rules)}) adds up."
    yield "- It was played with real dice, so there are no dice to check."
    yield f"- Entries that were undone or corrected: {game.corrections}."
    yield "- The rules allow every total that stands, and these are the scores:"
    yield from _result(record, game)
    yield "This cannot show that the totals are what was rolled, or who rolled them."


def _result(record: Record, game: Game) -> Iterator[str]:
    for seat in (record.seats[number] for number in game.ranking()):
        won = ", the winner" if seat.seat == game.winner and len(record.seats) > 1 else ""
        yield f"    seat {seat.seat}, {seat.name}: {seat.score:,}{won}"
    if game.winner is None:
        yield "- The game was ended early, with no winner."


def _say(line: str, stream: TextIO) -> None:
    """A record's text must neither drive the terminal nor fail in its encoding."""
    plain = "".join(c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in line)
    encoding = stream.encoding or "utf-8"
    print(plain.encode(encoding, "backslashreplace").decode(encoding), file=stream)
