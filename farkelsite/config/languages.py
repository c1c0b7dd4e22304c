"""The languages on offer. Django's own long list would give visitors half-translated pages."""

from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

# Inside the package, so that the wheel has it.
LOCALE_DIR = Path(__file__).resolve().parents[1] / "locale"
ENGLISH = "en"


def offered() -> list[tuple[str, str]]:
    """English, and each language that has a compiled catalogue, each by its own name."""
    found = {to_language(path.parts[-3]) for path in LOCALE_DIR.glob("*/LC_MESSAGES/django.mo")}
    codes = [ENGLISH, *sorted(found - {ENGLISH})]
    return [(code, _own_name(code)) for code in codes]


def _own_name(code: str) -> str:
    name = str(LANG_INFO.get(code, {}).get("name_local", code))
    return name[0].upper() + name[1:]
