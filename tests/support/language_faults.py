"""What is wrong with a page in the pseudo-language: unmarked English, and text that is cut off."""

import re

from games.engine.rules import CHOICES
from tests.support.catalogues import CODE
from tests.support.pseudo_language import unmarked
from tests.support.site import ROOT, Site

SCRIPTS = [ROOT / "tests/support" / name for name in ("page_faults.js", "cramped_text.js")]
# The page is left as it was served, right to left.
IN_BOTH_DIRECTIONS = """(size) =>
  ["ltr", "rtl"].flatMap((direction) => {
    document.dir = direction;
    const found = [...faults.fit(size), ...faults.scrollingTurn(size), ...crampedText()];
    return found.map((fault) => `${direction}: ${fault}`);
  })"""
TYPED = """
SELECT name FROM accounts_player UNION SELECT username FROM accounts_player
UNION SELECT name FROM games_seat WHERE bot = '' UNION SELECT name FROM games_entrant
UNION SELECT name FROM games_tournament UNION SELECT name FROM games_savedruleset
UNION SELECT text FROM games_chatmessage
"""
ADDRESS = r"https?://\S+|\S+@\S+"
PRODUCTS = r"\b(CSV|JSON|Chrome|Linux)\b"
# What may be typed in a link to a rule set.
ENDINGS = ", ".join(CHOICES["ending"])


def typed_on_running_sites():
    return [text for site in Site.running for (text,) in site.backstage.sql(TYPED) if text]


def language_faults(page, typed):
    if not page.evaluate("'faults' in window"):
        page.evaluate("".join(script.read_text() for script in SCRIPTS))
    phrases = [rf"(?<![A-Za-z]){re.escape(text)}(?![A-Za-z])" for text in typed]
    phrases.sort(key=len, reverse=True)
    excused = re.compile("|".join([ADDRESS, CODE, *phrases, PRODUCTS, ENDINGS]))
    english = [
        f"unmarked “{' '.join(words)}” in “{' '.join(text.split())}”"
        for text in dict.fromkeys(page.evaluate("faults.wording()"))
        if (words := unmarked(excused.sub(" ", text)))
    ]
    return english + page.evaluate(IN_BOTH_DIRECTIONS, page.viewport_size)
