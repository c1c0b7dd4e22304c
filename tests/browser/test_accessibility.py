import re

import pytest

from tests.support.scenes import SCENES, a_site_in_trouble
from tests.support.services import need
from tests.support.site import ROOT, Site
from tests.support.tour import SITE_SETTINGS, Tour
from tests.support.visitor import PHONE

AXE = ROOT / "node_modules/axe-core/axe.min.js"
WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# The themes differ only in their colours.
COLOURS = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
RUN_AXE = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap((v) => v.nodes.map((node) => `${v.id}: ${node.target}`));
}"""
SIDEWAYS = {"width": 740, "height": 360}
LAYOUT_FAULTS = """({ width, height }) => {
  const root = document.documentElement;
  const controls = [...document.querySelectorAll("button, a, select, summary, input")];
  const inSentence = (e) => e.tagName === "A" && getComputedStyle(e).display === "inline";
  const small = controls.filter((e) => {
    const { offsetWidth, offsetHeight } = e.closest("label") ?? e.labels?.[0]?.parentElement ?? e;
    const isOffered = e.checkVisibility() && !e.ariaHidden && !inSentence(e);
    return isOffered && Math.min(offsetWidth, offsetHeight) < 44;
  });
  const isPlaying = document.querySelector("[data-seated=true] #play:not([hidden])");
  const verdict = document.querySelector("#result:not([hidden]) #verdict");
  const isCovered = (e) => {
    const box = e.getBoundingClientRect();
    return !e.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 2));
  };
  return [
    ...small.map((e) => `under 44 px: ${e.outerHTML.slice(0, 90)}`),
    root.scrollWidth > width && "scrolls sideways",
    isPlaying && root.scrollHeight > height && "a turn needs scrolling",
    verdict && isCovered(verdict) && "the verdict is covered",
  ].filter(Boolean);
}"""


# Of its own, since the tour leaves public games running.
@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("tour"), **SITE_SETTINGS) as site:
        yield site


@pytest.mark.parametrize("scene", SCENES)
def test_each_state_fits_a_small_phone_and_meets_wcag_in_both_themes(laptop, visitor, scene):
    axe = need(AXE.exists() and AXE.read_text(), "axe-core (npm install)")
    faults = []

    def check(name, page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        for size in (SIDEWAYS, PHONE["viewport"]):
            page.set_viewport_size(size)
            faults.extend(f"{name}, {size}: {f}" for f in page.evaluate(LAYOUT_FAULTS, size))
        for scheme, rules in (("dark", COLOURS), ("light", WCAG)):
            page.emulate_media(color_scheme=scheme)
            faults.extend(f"{name}, {scheme}: {fault}" for fault in page.evaluate(RUN_AXE, rules))

    phones = [visitor(laptop, PHONE, reduced_motion="reduce") for _ in range(2)]
    scene(Tour(laptop, *phones, check))
    # Some stops are error pages.
    expected = "status of (429|500)" if scene is a_site_in_trouble else "status of 4"
    phones[0].errors[:] = [e for e in phones[0].errors if not re.search(expected, e)]
    assert not faults, "\n".join(faults)
