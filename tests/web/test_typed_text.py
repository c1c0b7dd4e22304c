import pytest
from django.core.exceptions import ImproperlyConfigured, ValidationError

from farkelsite.accounts.names import marked_as_guest
from farkelsite.config.addresses import origin_of, reach_of
from farkelsite.text import clean_name, shortened
from games.tables.codes import read_code


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ada \t Lovelace\u00a0", "Ada Lovelace"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAda\0", "Ada"),
        ("a" + "\u0334" * 20, "a" + "\u0334" * 5),
        *[
            (name, name)
            for name in ("李", "श्रीनिवास", "علی\u200cرضا", "👩\u200d🚀", "<b>", "x" * 24)
        ],
    ],
)
def test_names_are_tidied(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    "typed", ["", "  ", "\u200b", "\u3164", "\u2800", "\u0301", "a\ud800", "x" * 25]
)
def test_unusable_names_are_refused(typed):
    with pytest.raises(ValidationError):
        clean_name(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "k7m2qx9d",
        " K7M2 qx9d\n",
        "K7M2-QX9D",
        "Ｋ７Ｍ２ＱＸ９Ｄ",
        "https://farkel.example/t/K7M2QX9D",
        "Come and play! http://192.168.1.2:8000/t/k7m2qx9d/?from=chat.",
    ],
)
def test_a_code_is_read_as_people_give_it(typed):
    assert read_code(typed) == "K7M2QX9D"


@pytest.mark.parametrize("typed", ["", "K7M2", "K7M2QX9DD", "\0" * 8, "https://farkel.example/"])
def test_what_is_no_code(typed):
    assert read_code(typed) is None


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Farkel.Example:443/ ", "https://farkel.example"),
        ("farkel.example", "https://farkel.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_a_public_url_becomes_an_origin(typed, origin):
    assert origin_of(typed) == origin


@pytest.mark.parametrize(
    "typed", ["ftp://a.example", "https://a.example/farkel", "http://a:b", "https://"]
)
def test_an_unusable_public_url_names_the_setting(typed):
    with pytest.raises(ImproperlyConfigured, match="FARKEL_PUBLIC_URL"):
        origin_of(typed)


def test_how_far_a_link_reaches():
    hosts = [
        "localhost",
        "::1",
        "192.168.1.2",
        "100.64.0.1",
        "laptop",
        "laptop.local",
        "farkel.example",
    ]
    assert [reach_of(host) for host in hosts] == 2 * ["machine"] + 4 * ["network"] + ["anywhere"]


def test_text_is_never_cut_within_a_character():
    astronaut = "👩🏽‍🚀"
    cuts = [shortened(f"a{astronaut}🇳🇿", length) for length in (1, 4, 5, 6, 7, 99)]
    assert cuts == ["a", "a", *2 * [f"a{astronaut}"], *2 * [f"a{astronaut}🇳🇿"]]
    assert marked_as_guest(f"Commander Kim {astronaut}") == "Commander Kim (guest)"
