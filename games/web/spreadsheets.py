"""CSV files that a spreadsheet opens as they were meant."""

import codecs
import csv
import io
from collections.abc import Iterable, Mapping, Sequence

import regex

# Also after a semicolon, where a European spreadsheet would begin a new cell.
_BEFORE_A_FORMULA = regex.compile(r"""(?<=^|;)(?=[\s"\p{Cf}]*[-=+@－＝＋＠])""")


def csv_of(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    # Without the mark, Excel reads the names in the computer's own code page.
    return codecs.BOM_UTF8 + text.getvalue().encode()


def as_text(name: str) -> str:
    """So that it is never taken for a formula."""
    return _BEFORE_A_FORMULA.sub("'", name)
