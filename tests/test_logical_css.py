"""The layout mirrors itself for a right-to-left language, so no style may name a side.

Use a logical property, or `--start`, `--end` and `--forward` from base.css. Where a side really is
meant, put `/* physical: why */` on the line before. Top, bottom, width and height do not mirror.
"""

import re

import pytest

from tests.support.site import ROOT

DECLARATION = re.compile(r"(/\* physical: [^*]+\*/\s*)?(?<![\w-])([\w-]+):\s([^;{}]+);")
SIDE = re.compile(r"(?<![\w-])(left|right)(?![\w-])")
BY_SIDE = re.compile(r"(scroll-)?(margin|padding)|inset|border-(width|style|color)")
TURNED = re.compile(r"(translate(X|3d)?|skewX?)\((?!0[,)])|scaleX\(|linear-gradient\([\d.-]+deg")


def parts(value):
    """Split at the spaces that are outside brackets."""
    while (flat := re.sub(r"\(([^()]*)\)", _without_gaps, value)) != value:
        value = flat
    return value.replace(",", " , ").split()


def _without_gaps(match):
    return "<" + re.sub(r"[\s,]", "", match[1]) + ">"


def names_a_side(name, value):
    if name.startswith("--") or "var(--forward)" in value:
        return False
    if {"left", "right"} & set(name.split("-")) or SIDE.search(value) or TURNED.search(value):
        return True
    values = parts(value)
    if BY_SIDE.fullmatch(name):
        return len(values) == 4 and values[1] != values[3]
    if name == "border-radius":
        radii = [half.split() for half in " ".join(values).split("/")]
        corners = [[*r, r[1]] if len(r) == 3 else (r * 4)[:4] for r in radii]
        return any(a != b or c != d for a, b, c, d in corners)
    if name.endswith("-shadow"):
        shadows = " ".join(values).replace("inset", "").split(",")
        return any(re.match(r"\s*(-|calc|[1-9]|0\.)", shadow) for shadow in shadows)
    return name == "translate" and values[0] not in ("0", "none")


def physical(css):
    css = re.sub(r"/\*(?! physical: ).*?\*/", "", css, flags=re.S)
    found = DECLARATION.findall(css)
    return [f"{n}: {v}" for excused, n, v in found if not excused and names_a_side(n, v)]


def test_no_stylesheet_names_a_side():
    sheets = (ROOT / "static/css").rglob("*.css")
    assert {s.name: found for s in sheets if (found := physical(s.read_text()))} == {}


@pytest.mark.parametrize(
    "declaration",
    [
        "margin-left: auto",
        "right: 0",
        "border-top-left-radius: 2px",
        "text-align: right",
        "padding: 0 calc(1px + 2px) 0 4px",
        "border-radius: 4px 0 0 4px",
        "border-radius: 4px 0",
        "translate: -50%",
        "transform: translateX(4px)",
        "box-shadow: 0 1px red, inset 3px 0 red",
        "background: linear-gradient(90deg, red, blue)",
    ],
)
def test_a_side_is_noticed_unless_it_is_excused(declaration):
    assert physical(f"a:hover {{\n  {declaration};\n}}") == [declaration]
    assert physical(f"a {{\n  /* physical: it is meant */\n  {declaration};\n}}") == []
