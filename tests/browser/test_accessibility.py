import re

import pytest

from tests.support.scenes import SCENES, a_site_in_trouble
from tests.support.services import need
from tests.support.site import ROOT, Site
from tests.support.tour import SITE_SETTINGS, Tour, doubled_text
from tests.support.visitor import PHONE

AXE = ROOT / "node_modules/axe-core/axe.min.js"
WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# The themes differ only in their colours.
COLOURS = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
# Axe takes a control that has scrolled half under a bar for a small one.
RUN_AXE = """async (runOnly) => {
  const bars = document.querySelectorAll(".site-nav, .within-reach");
  for (const bar of bars) bar.style.position = "static";
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  for (const bar of bars) bar.style.position = "";
  return violations.flatMap((v) => v.nodes.map((node) => `${v.id}: ${node.target}`));
}"""
SIDEWAYS = {"width": 740, "height": 360}
NARROW = {"width": 320, "height": 568}
PAGE_FAULTS = (ROOT / "tests/support/page_faults.js").read_text()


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
        def look(when, script, argument=None):
            faults.extend(f"{name}, {when}: {fault}" for fault in page.evaluate(script, argument))

        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
            page.evaluate(PAGE_FAULTS)
        # One outside base.html's `joined` would bring second copies of the modules that it imports.
        assert page.locator("script[type=module]").count() <= 1, name
        look("on arrival", "faults.announcement()")
        page.set_viewport_size(NARROW)
        look("320 px", "size => faults.fit(size)", NARROW)
        for size in (SIDEWAYS, PHONE["viewport"]):
            page.set_viewport_size(size)
            look(f"{size['width']} px", "s => [...faults.fit(s), ...faults.reach(s)]", size)
        with doubled_text(page):
            assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
            look("200% text", "size => faults.fit(size)", PHONE["viewport"])
        look("translating", "names => faults.translated(names)", tour.names_and_codes())
        page.emulate_media(forced_colors="active")
        look("forced colours", "faults.hiddenStates()")
        for scheme, rules in (("dark", COLOURS), ("light", WCAG)):
            page.emulate_media(color_scheme=scheme, forced_colors="none")
            look(scheme, RUN_AXE, rules)

    phones = [visitor(laptop, PHONE, reduced_motion="reduce") for _ in range(2)]
    tour = Tour(laptop, *phones, check)
    scene(tour)
    # Some stops are error pages.
    expected = "status of (429|50[03])" if scene is a_site_in_trouble else "status of 4"
    phones[0].errors[:] = [e for e in phones[0].errors if not re.search(expected, e)]
    assert not faults, "\n".join(faults)
