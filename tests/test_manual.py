"""What the manual offers must go on working, so it has to say exactly what there is."""

import re
from typing import get_args

from games import engine
from games.realtime.table_socket import TableMessage
from tests.support.site import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def quoted(text):
    return set(re.findall(r"`(\w+)`", text))


def test_the_engine_exports_exactly_the_names_that_are_offered():
    assert quoted(page("interface.md").partition("| For | Names |")[2]) == set(engine.__all__)


def test_the_engines_example_plays_a_game(capsys):
    exec(re.search(r"```python(.+?)```", page("interface.md"), re.DOTALL)[1], {})
    assert capsys.readouterr().out in ("Seat 0 won.\n", "Seat 1 won.\n")


def test_every_command_is_in_the_protocol():
    types = (command.model_fields["type"].annotation for command in get_args(TableMessage))
    assert {name for names in types for name in get_args(names)} <= quoted(page("protocol.md"))


def test_links_between_pages_lead_somewhere():
    for source in (ROOT / "README.md", ROOT / "bench/README.md", *(ROOT / "docs").glob("*.md")):
        text = source.read_text(encoding="utf-8")
        for name, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", text):
            target = source.parent / name if name else source
            assert target.exists(), (source.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in anchors, (source.name, name, anchor)
