"""Each way in for a name or a message, on both databases, and the pages that then show it."""

import json
import unicodedata
from urllib.parse import quote

import pytest

from farkelsite import text
from farkelsite.text import clean_line, clean_name, folded
from games.tables.codes import read_code
from tests.support.accounts import PASSWORD, Member
from tests.support.site import http

MARKUP = "</script><img src=x>\"'&"
# What is typed, and what is kept of it: None if it is refused.
AWKWARD = [
    (MARKUP, MARKUP),
    ("A\0da", "Ada"),
    ("A\ud800", None),
    ("\u202eAda\u2066", "Ada"),
    ("x" + "\u0334" * 20, "x" + "\u0334" * 5),
    ("x" + "\u0334" * 1000, None),
]


def post_json(site, path, body):
    return http.post(site.url(path), content=json.dumps(body))


def assert_intact(page):
    assert page.status_code == 200
    for harm in ("<img src=x>", "\0", "\u202e", "\u0334" * 6):
        assert harm not in page.text


def test_by_the_api_and_the_table_socket(site):
    [host] = site.seated(MARKUP)
    for typed, kept in AWKWARD:
        guest = post_json(site, "/api/guests", {"name": typed})
        assert (guest.status_code, guest.json().get("name")) == (200 if kept else 400, kept)
        for kind, field in (("chat", "text"), ("add_local", "name")):
            reply = host.ask(kind, **{field: typed})
            assert reply.get("code") == (None if kept else "bad_message")
    kept = [kept for _, kept in AWKWARD if kept]
    host.do("start")
    names = [seat["name"].removesuffix(" (2)") for seat in site.table(host.code)["seats"]]
    assert names[2:] == kept[1:]
    said = site.watch(host.code, via=1).next("chat_history")["messages"]
    assert [message["text"] for message in said] == kept
    assert_intact(site.get(f"/t/{host.code}"))
    host.do("end")
    assert_intact(site.get(f"/t/{host.code}/review"))
    assert site.get(f"/t/{host.code}/scores.csv").status_code == 200


def test_by_forms_and_addresses(site):
    code, account = site.guest("Ben").open_table()["code"], Member(site).sign_up("Cleo")
    for typed, _ in AWKWARD:
        # A form can't carry a lone surrogate, only bytes that look like one.
        raw = typed.encode(errors="surrogatepass")
        name, visitor = raw.decode(errors="replace"), Member(site)
        pages = [
            visitor.post(f"/t/{code}", name=name),
            visitor.post("/you", name=name),
            visitor.post("/new", name=name, max_seats=2),
            visitor.post("/accounts/signup", username=name, password1=PASSWORD),
            visitor.post("/accounts/login", username=name, password="wrong"),
            account.post("/accounts/tokens", label=name),
            *(site.get(path + quote(raw[:60])) for path in ("/t/", "/join?code=", "/players/")),
        ]
        assert {page.status_code for page in pages} <= {200, 302, 404}
        assert not any("<img src=x>" in page.text for page in pages)
        assert_intact(visitor.request("GET", "/"))
    assert len(site.table(code)["seats"]) > 3
    assert_intact(site.get(f"/t/{code}"))


@pytest.mark.parametrize("joiner", ["\u200c", "\u200d", "\u034f", "\u2060"])
def test_marks_cannot_be_piled_across_joiners(joiner):
    line = clean_line("x" + ("\u0334" * 4 + joiner) * 50 + "y", "message", 300)
    assert line.count("\u0334") <= 5
    assert line.endswith("y")


def test_a_huge_pile_of_marks_is_never_normalised(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, s: lengths.append(len(s)) or normalize(form, s)
    )
    pile = "x" + "\u0301\u0334" * 5000
    with pytest.raises(text.ValidationError, match="at most 24"):
        clean_name(pile)
    folded(pile)
    read_code(pile)
    assert max(lengths) == text.LONGEST_INPUT
