"""Codes of tables and tournaments: short enough to read out, too many to guess."""

import re
import secrets
import unicodedata

from farkelsite.text import LONGEST_INPUT

# No 0, 1, I, L or O, which are mistaken for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH = 8
_CODE = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")
_IN_LINK = re.compile(f"/T(?:OURNAMENTS)?/({_CODE.pattern})(?![A-Z0-9])")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def read_code(typed: str) -> str | None:
    """The code in what someone typed or pasted: any case, stray spaces, or a whole link."""
    text = unicodedata.normalize("NFKC", typed[:LONGEST_INPUT]).upper()
    if link := _IN_LINK.search(text):
        return link[1]
    letters = "".join(filter(str.isalnum, text))
    return letters if _CODE.fullmatch(letters) else None
