"""The site in a pseudo-language, which is longer than any real one and runs right to left."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.language_faults import language_faults, typed_on_running_sites
from tests.support.pseudo_language import CODE, MARK, PseudoLanguage, length, pseudo
from tests.support.scenes import SCENES, a_site_in_trouble
from tests.support.site import Site
from tests.support.tour import SITE_SETTINGS, Tour
from tests.support.visitor import PHONE


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    return PseudoLanguage(tmp_path_factory.mktemp("pseudo"))


@pytest.fixture(scope="module")
def translated(tmp_path_factory, language):
    with Site(tmp_path_factory.mktemp("tour"), **SITE_SETTINGS, **language.settings) as site:
        yield site


@pytest.fixture
def reader(translated, visitor):
    return lambda: visitor(translated, PHONE, locale=CODE, reduced_motion="reduce")


@pytest.mark.parametrize("scene", SCENES)
def test_each_state_is_translated_and_fits_in_both_directions(translated, language, reader, scene):
    first_seen = {}

    def check(name, page):
        for fault in language_faults(page, typed_on_running_sites()):
            first_seen.setdefault(fault, name)

    phone = reader()
    scene(Tour(translated, phone, reader(), check, language))
    # Some stops are error pages.
    expected = "status of (429|50[03])" if scene is a_site_in_trouble else "status of 4"
    phone.errors[:] = [e for e in phone.errors if not re.search(expected, e)]
    assert not first_seen, "\n".join(f"{name}: {fault}" for fault, name in first_seen.items())


def test_unmarked_and_clipped_text_are_noticed(reader):
    page = reader().go("/accounts/login").page
    assert language_faults(page, []) == []
    page.evaluate(
        """([sentence, label]) => {
          document.title = "Forgotten";
          document.querySelector("main").innerHTML = `<p>${sentence}</p><img alt="Overlooked">
            <p id="narrow">${label}</p><p id="leftward"></p><select id="tiny"><option>${label}`;
          tiny.style.width = "40px";
          Object.assign(narrow.style, { width: "20px", overflow: "hidden", whiteSpace: "nowrap" });
          Object.assign(leftward.style, { position: "relative", left: "-40px", height: "9px" });
        }""",
        [pseudo("%(name)s keeps %(dice)s") % {"name": "Ada", "dice": "two pairs"}, pseudo("Bank")],
    )
    faults = language_faults(page, ["Ada"])
    assert [re.sub(" in “.*|“⟦.*”| style=.*", "", fault) for fault in faults] == [
        "unmarked “Forgotten”",
        "unmarked “two pairs”",
        "unmarked “Overlooked”",
        'ltr:  does not fit <p id="narrow"',
        'ltr:  is wider than <p id="narrow"',
        'ltr:  is cut short in <select id="tiny"',
        "rtl: scrolls sideways",
        'rtl:  does not fit <p id="narrow"',
        'rtl:  is wider than <p id="narrow"',
        'rtl:  is cut short in <select id="tiny"',
    ]


@pytest.mark.parametrize(
    ("english", "at_least", "letters"),
    [("Bank", 0, 8), ("Bank", 12, 12), ("Start the game", 0, 22), ("Roll on. " * 11 + "!", 0, 135)],
)
def test_the_pseudo_language_is_longer(english, at_least, letters):
    assert length(re.sub(f"[{MARK}\u200f]", "", pseudo(english, at_least))) >= letters


def test_a_language_without_a_catalogue_gets_english_and_no_further_script(translated):
    page = translated.get("/accounts/login", headers={"Accept-Language": "fi"}).text
    assert '<html lang="en">' in page
    assert "Password" in page
    assert "⟦" not in page
    assert "catalogue.js" not in page


def test_a_quote_does_not_end_an_attribute(reader):
    rules = reader().go("/rules")
    expect(rules["html"]).to_have_attribute("dir", "rtl")
    for selector in ("#hand", "#add-4"):
        expect(rules[selector]).to_have_attribute("aria-label", re.compile('^⟦".+⟧$'))


def test_a_name_stays_text_within_a_translated_sentence(translated, language, reader):
    first, _ = translated.started("<i>%(name)s", "<b>%(count)s")
    name = first.table["seats"][first.table["turn"]["seat"]]["name"]
    watcher = reader().visit(first.code)
    expect(watcher["#headline"]).to_contain_text(language.pattern(f"⟦{name}’s turn⟧"))
    expect(watcher["#headline bdi"]).to_have_text(name)
