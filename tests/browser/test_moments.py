"""A turn opens on a clear table, and its big moments are felt."""

import pytest
from playwright.sync_api import expect

NOTE_FEELINGS = """
window.felt = { vibrations: [], motions: 0 };
navigator.vibrate = (pattern) => felt.vibrations.push(pattern);
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  felt.motions += this.id === "felt";
  return animate.apply(this, given);
};
// It is on show for too short a time to be looked for.
const banner = document.getElementById("banner");
new MutationObserver(() => {
  if (banner.textContent) window.lastBanner = banner.textContent;
}).observe(banner, { childList: true });
"""


@pytest.fixture
def ada(game):
    ada, _ = game()
    ada.page.evaluate(f"() => {{ {NOTE_FEELINGS} }}")
    return ada


def farkel_with(laptop, stage, ada, tray):
    stage(ada, dice="123", tray=[tray])
    laptop.backstage.load_dice(ada.code, 2, farkel=True)
    ada.page.evaluate("window.lastBanner = null")
    ada.reach(laptop.backstage.new_version(ada.code)).press("Roll 2 dice")
    assert ada.page.wait_for_function("() => window.lastBanner").json_value() == "Farkel!"
    return ada.page.evaluate("felt")


def test_only_a_big_farkel_is_felt_and_then_the_table_is_clear(laptop, stage, ada):
    assert farkel_with(laptop, stage, ada, "222") == {"vibrations": [], "motions": 0}
    expect(ada["#dice.clear .die"]).to_have_count(6)
    expect(ada["#tray li"]).to_have_count(0)
    assert farkel_with(laptop, stage, ada, "666") == {"vibrations": [[320]], "motions": 1}


def test_with_reduced_motion_nothing_moves_and_the_phone_vibrates_only_if_asked(laptop, stage, ada):
    ada.page.emulate_media(reduced_motion="reduce")
    assert farkel_with(laptop, stage, ada, "666") == {"vibrations": [], "motions": 0}
    ada.page.reload()
    ada.live().page.evaluate(f"() => {{ {NOTE_FEELINGS} }}")
    ada["#open-menu"].click()
    ada.page.get_by_label("Vibration").check()
    ada.page.keyboard.press("Escape")
    assert farkel_with(laptop, stage, ada, "666") == {"vibrations": [[320]], "motions": 0}
