"""A language made from the source's messages: the English, marked word by word, and made longer.

"Roll again" becomes ⟦"Roll againםםםם⟧, with an invisible mark before each word. So English that is
put into a translated sentence stands out, and Playwright, which ignores the mark, still finds
controls by their English names. The quote must not end an attribute.

It is filed as Hebrew, which runs right to left and writes numbers as English does. What Django and
the browser word for themselves is then in no Latin letters, like the filler.
"""

import re
import shutil
import subprocess
from collections import defaultdict
from itertools import cycle, islice

import polib

from tests.support.services import need
from tests.support.site import FARKEL, ROOT, environment

CODE = "he"
MARK = "\u200b"
# The third gives the message a direction, as the first letter of a real one would.
OPENING, CLOSING = '⟦"\u200f', "⟧"
LETTERS = "אבגדהחטכלמסעפצקרשת"
# By the length of the English. Short labels grow the most.
GROWTH = {10: 1.0, 20: 0.6}
SENTENCE_GROWTH = 0.35
LONGEST_WORD = len("Benachrichtigungen")

WORD = r"[A-Za-z]+(?:['’][A-Za-z]+)*"
PLACEHOLDER = r"%(?:\(\w+\))?[-+.\d]*[sdf]|{[^{}]*}"
MARKUP = r"<[^<>]+>|&\w+;|%%"
SOURCES = ("farkelsite", "games", "templates", "static/js")
DOMAINS = ("django", "djangojs")


def length(message):
    """As it is read, with a short number or name in each place."""
    return len(re.sub(MARKUP, "", re.sub(PLACEHOLDER, "000", message)))


def pseudo(message, at_least=0):
    text = message.strip()
    marked = re.sub(f"{PLACEHOLDER}|{MARKUP}|({WORD})", lambda m: MARK * bool(m[1]) + m[0], text)
    if marked == text:
        return message
    size = length(text)
    growth = next((share for most, share in GROWTH.items() if size <= most), SENTENCE_GROWTH)
    room = max(round(size * growth), at_least - size) - len('⟦"⟧')
    # The opening marks the first word, since a line could break at the usual mark.
    marked = OPENING + marked.removeprefix(MARK)
    return message.replace(text, marked + _filler(text, max(room, 1)) + CLOSING)


def _filler(text, room):
    """It makes the last word a compound, which can't be broken, and goes on in further words."""
    last = re.search(rf"(?:^|\s)({WORD})$", text)
    compound = "x" * max(LONGEST_WORD - len(last[1]), 0) if last else " " + "x" * LONGEST_WORD
    shape = (compound + " xxxxxx" * room)[: room + (not last)].rstrip()
    letters = cycle(LETTERS)
    return re.sub("x+", lambda word: "".join(islice(letters, len(word[0]))), shape)


def unmarked(text):
    """The words in Latin letters that came from no message."""
    words = re.findall(rf"([{MARK}{OPENING[-1]}]?)({WORD})", text)
    return [word for mark, word in words if not mark and len(word) > 1]


class PseudoLanguage:
    """Its catalogues, in a folder. See `English`, in tour.py, for the rest."""

    locale = CODE

    def __init__(self, folder):
        need(shutil.which("xgettext"), "GNU gettext")
        self.settings = {
            "DJANGO_SETTINGS_MODULE": "tests.support.pseudo_settings",
            "PSEUDO_LOCALE": str(folder / "locale"),
        }
        for source in SOURCES:
            ignore = shutil.ignore_patterns("locale", "__pycache__")
            shutil.copytree(ROOT / source, folder / source, ignore=ignore)
        for domain in DOMAINS:
            command = [*FARKEL, "makemessages", "-l", CODE, "-d", domain, "-v", "0"]
            subprocess.run(
                command, cwd=folder, env=environment(folder, **self.settings), check=True
            )
            _translate(folder / f"locale/{CODE}/LC_MESSAGES/{domain}.po")

    def name(self, english):
        return english

    def pattern(self, english):
        """A message within another brings its brackets and filler into the middle."""
        added = f"[{MARK}{OPENING}{CLOSING}{LETTERS}\\s]*"
        return re.compile(added.join(map(re.escape, english.replace(" ", ""))))


def _translate(path):
    catalogue, longest = polib.pofile(path), _longest_translations(path.name)
    catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
    for entry in catalogue:
        at_least = longest[entry.msgctxt, entry.msgid]
        if entry.msgid_plural:
            forms = (entry.msgid, entry.msgid_plural)
            entry.msgstr_plural = {n: pseudo(form, at_least) for n, form in enumerate(forms)}
        else:
            entry.msgstr = pseudo(entry.msgid, at_least)
    catalogue.save_as_mofile(path.with_suffix(".mo"))


def _longest_translations(name):
    longest = defaultdict(int)
    for path in (ROOT / "farkelsite/locale").glob(f"*/LC_MESSAGES/{name}"):
        for entry in polib.pofile(path):
            key, forms = (entry.msgctxt, entry.msgid), (entry.msgstr, *entry.msgstr_plural.values())
            longest[key] = max(longest[key], *map(length, forms))
    return longest
