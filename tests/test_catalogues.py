"""`scripts/translate` mends those of these that say a catalogue is out of date."""

import json
import re
import shutil
import subprocess
from html.parser import HTMLParser

import polib
import pytest

from farkelsite.config.languages import LOCALE_DIR
from tests.support.catalogues import DOMAINS, LANGUAGES, english_of, entries, translations_of
from tests.support.services import need
from tests.support.site import FARKEL, ROOT, environment

STRING = r'"(?:[^"\\]|\\.)*"'
NOT_WORDS = {"Farkel", "CSV", "JSON"}

each_catalogue = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in LANGUAGES for domain in DOMAINS]
)


def keys(catalogue):
    return {(entry.msgctxt, *english_of(entry)) for entry in catalogue}


def slots(text):
    return set(re.findall(r"%\(\w+\)\w|%%", text)), sorted(re.findall(r"<[^>]+>", text))


def fault_in(entry, plural_forms=2):
    english, translations = english_of(entry), translations_of(entry)
    if entry.fuzzy:
        return "fuzzy"
    if not all(translations) or len(translations) != (plural_forms if entry.msgid_plural else 1):
        return "missing"
    # The first form may spell its number out, if the English does.
    allowed = [[slots(text) for text in english]] + [[slots(english[-1])]] * plural_forms
    if any(slots(text) not in shapes for text, shapes in zip(translations, allowed, strict=False)):
        return "placeholders or tags differ"
    return None


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"msgstr": "<b>%(name)s</b> gewinnt"}, None),
        ({"msgstr": "<b>%(name)s</b> gewinnt", "flags": ["fuzzy"]}, "fuzzy"),
        ({"msgstr": ""}, "missing"),
        ({"msgid_plural": "<b>%(name)s</b> win", "msgstr_plural": {0: "a", 1: ""}}, "missing"),
        ({"msgstr": "<b>%(Name)s</b> gewinnt"}, "placeholders or tags differ"),
        ({"msgstr": "<b>%(name)s gewinnt"}, "placeholders or tags differ"),
    ],
)
def test_faults_in_a_translation_are_found(fields, fault):
    assert fault_in(polib.POEntry(msgid="<b>%(name)s</b> wins", **fields)) == fault


def test_spanish_german_and_french_are_offered(settings):
    assert {"es": "Español", "de": "Deutsch", "fr": "Français"}.items() <= set(settings.LANGUAGES)


@each_catalogue
def test_every_message_is_translated(language, domain):
    catalogue = entries(language, domain)
    forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    assert {e.msgid: fault for e in catalogue if (fault := fault_in(e, forms))} == {}


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(language, domain):
    def contents(catalogue):
        return {(e.msgctxt, *english_of(e), *translations_of(e)) for e in catalogue}

    compiled = polib.mofile(LOCALE_DIR / language / "LC_MESSAGES" / f"{domain}.mo")
    assert contents(compiled) == contents(entries(language, domain))


@pytest.mark.slow
@pytest.mark.parametrize("domain", DOMAINS)
def test_the_catalogues_are_up_to_date_with_the_source(domain, tmp_path):
    need(shutil.which("xgettext"), "GNU gettext")
    source = tmp_path / "source"
    for folder in ("farkelsite", "games", "static", "templates"):
        ignored = shutil.ignore_patterns("locale", "__pycache__")
        shutil.copytree(ROOT / folder, source / f"copy_of_{folder}", ignore=ignored)
    # makemessages writes to a folder of this name, if there is one where it runs.
    (source / "locale").mkdir()
    command = [*FARKEL, "makemessages", "--locale", "de", "--domain", domain]
    subprocess.run(command, cwd=source, env=environment(tmp_path), check=True)
    extracted = keys(polib.pofile(source / f"locale/de/LC_MESSAGES/{domain}.po"))
    for language in LANGUAGES:
        assert keys(entries(language, domain)) == extracted


def test_every_message_in_the_scripts_is_extracted():
    extracted = keys(entries("de", "djangojs"))
    for path in (ROOT / "static/js").rglob("*.js"):
        if path.name == "text.js":
            continue
        calls = rf"\b([np]?gettext)\(\s*({STRING})?(?:,\s*({STRING}))?"
        for function, *literals in re.findall(calls, path.read_text()):
            arguments = [json.loads(literal) for literal in literals if literal]
            context = [] if function == "pgettext" else [None]
            assert (*context, *arguments) in extracted, path.name


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_message_reads_the_same_from_a_script_as_from_the_server(language):
    server, scripts = (
        {(e.msgctxt, *english_of(e)): translations_of(e) for e in entries(language, domain)}
        for domain in DOMAINS
    )
    assert [key for key in server.keys() & scripts.keys() if server[key] != scripts[key]] == []


class Words(HTMLParser):
    """What a person would read or hear."""

    def __init__(self, html):
        super().__init__()
        self.found = set()
        self.feed(html)

    def handle_data(self, data):
        self.found |= set(re.findall(r"[^\W\d]{2,}", data))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        for name in ("aria-label", "title", "placeholder", "alt", "data-empty"):
            self.handle_data(attrs.get(name) or "")
        if attrs.get("property", "").startswith("og:"):
            self.handle_data(attrs["content"])


def unmarked(source):
    not_words = r"{% block (page_class|title_attributes) %}[^{]*|{#.*?#}"
    source = re.sub(
        r"{% blocktranslate.*?endblocktranslate %}|" + not_words, "", source, flags=re.S
    )
    tags = r"{%.*?%}|{{.*?}}"
    arguments = re.findall(r'(?:=|default:)"([A-Z][^"]*)"', " ".join(re.findall(tags, source)))
    return (Words(re.sub(tags, " ", source)).found | set(arguments)) - NOT_WORDS


def test_no_template_holds_unmarked_words():
    sample = '<p title="One">Two {% translate "No" %}{% include "x" with title="Three" %}</p>'
    assert unmarked(sample) == {"One", "Two", "Three"}
    paths = [p for p in (ROOT / "templates").rglob("*.*") if p.parent.name != "admin"]
    assert {p.name: words for p in paths if (words := unmarked(p.read_text()))} == {}
