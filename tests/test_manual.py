"""What the manual offers must go on working, so it has to say exactly what there is."""

import re
from dataclasses import fields
from typing import get_args

import pytest
from django.urls import resolve

from games import engine
from games.api.routes import api
from games.realtime.lobby.socket import LobbyRequest
from games.realtime.table_socket import TableMessage
from tests.releases.files import RELEASES
from tests.support.site import ROOT

EXAMPLES = {"CODE": "K7M2QX9D", "YYYY-MM-DD": "2020-01-01"}
# `farkel serve` sets these for itself.
INTERNAL_SETTINGS = {"FARKEL_LISTEN_HOST", "FARKEL_SHARED"}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def quoted(text):
    return set(re.findall(r"`(\w+)`", text))


def section(text, heading):
    return text.split(f"## {heading}\n")[1].partition("\n## ")[0]


def source(*folders):
    files = (file for folder in folders for file in sorted((ROOT / folder).rglob("*.py")))
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def offered(interface):
    """Its commands, addresses and the engine's names."""
    rows = (row for row in interface.partition("## Commands")[2].split("\n") if row.startswith("|"))
    return set(re.findall(r"`((?:farkel )?[\w/.-]+)", "\n".join(rows)))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_all_that_a_release_offered_is_still_offered(release):
    then = offered((release / "interface.md").read_text(encoding="utf-8"))
    assert {"farkel serve", "/t/CODE", "Game"} <= then <= offered(page("interface.md"))


def test_every_address_that_is_offered_has_a_page():
    addresses = re.findall(r"`(/\S*)`", section(page("interface.md"), "Addresses to link to"))
    assert "/t/CODE" in addresses
    for address in addresses:
        resolve(re.sub("|".join(EXAMPLES), lambda blank: EXAMPLES[blank[0]], address))


def test_the_commands_have_exactly_the_flags_that_are_offered():
    code = source("farkelsite", "games/management")
    flags = set(re.findall(r'add_argument\(\s*"(--[\w-]+)', code))
    assert set(re.findall(r"--\w[\w-]+", section(page("interface.md"), "Commands"))) == flags


def test_the_settings_and_metrics_are_exactly_those_under_hosting():
    code, hosting = source("farkelsite", "games"), page("hosting.md")
    settings = set(re.findall(r"FARKEL_\w+", code)) - INTERNAL_SETTINGS
    assert set(re.findall(r"^\| `(FARKEL_\w+)", hosting, re.MULTILINE)) == settings
    metrics = set(re.findall(r'(?:Counter|Gauge|Histogram)\(\s*"(farkel_\w+)', code))
    assert {
        name.removesuffix("_total") for name in re.findall(r"`(farkel_\w+)", hosting)
    } == metrics


def test_every_route_is_in_the_protocol():
    protocol = page("protocol.md")
    for path, methods in api.get_openapi_schema()["paths"].items():
        action = re.fullmatch(r"/api/tournaments/{code}(/\w+)", path)
        for method in methods:
            in_full = f"`{method.upper()} {path.replace('{code}', 'CODE')}"
            assert re.search(f"{action[1]}`" if action else f"{in_full}[`?]", protocol), path


def test_every_rule_is_in_the_rules():
    assert {field.name for field in fields(engine.Rules)} <= quoted(page("rules.md"))


def test_the_engine_exports_exactly_the_names_that_are_offered():
    assert quoted(page("interface.md").partition("| For | Names |")[2]) == set(engine.__all__)


def test_the_engines_example_plays_a_game(capsys):
    exec(re.search(r"```python(.+?)```", page("interface.md"), re.DOTALL)[1], {})
    assert capsys.readouterr().out in ("Seat 0 won.\n", "Seat 1 won.\n")


def test_every_command_and_message_is_in_the_protocol():
    commands = get_args(TableMessage | LobbyRequest)
    types = (command.model_fields["type"].annotation for command in commands)
    messages = re.findall(r'type: Literal\["(\w+)"\]', source("games/protocol"))
    assert "state" in messages
    names = {name for names in types for name in get_args(names)}
    assert {*names, *messages} - {"ack", "error"} <= quoted(page("protocol.md"))


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| \[.+?\]\(docs/(.+?)\)", readme, re.MULTILINE)
    assert sorted(listed) == sorted(file.name for file in (ROOT / "docs").glob("*.md"))


def test_links_between_pages_lead_somewhere():
    for file in (ROOT / "README.md", ROOT / "bench/README.md", *(ROOT / "docs").glob("*.md")):
        text = file.read_text(encoding="utf-8")
        for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
            target = file.parent / name if name else file
            assert target.exists(), (file.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in anchors, (file.name, name, anchor)
