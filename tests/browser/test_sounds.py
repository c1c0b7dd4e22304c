import numpy as np
from playwright.sync_api import expect

RATE = 16_000
COUNT_SOUNDS = """
window.sounds = 0;
const start = AudioScheduledSourceNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.sounds++; start.call(this, at); };
window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this } };
"""
RENDER = """async ([play, argument, rate]) => {
  const context = new OfflineAudioContext(1, 1.1 * rate, rate);
  Object.defineProperties(context, { state: { value: "running" }, resume: { async value() {} } });
  let seed = 1; // the same rattle in every run
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  window.AudioContext = function () { return context };
  const page = document.querySelector("script[type=module]").src;
  const sounds = await import(new URL(`../js/lib/sounds.js?${argument}`, page));
  document.body.click();
  sounds[play](argument);
  return (await context.startRendering()).getChannelData(0).join();
}"""


def decibels_from_a_phone(samples):
    """Of the loudest tenth of a second, from a speaker that falls away below 500 Hz."""
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    heard = np.fft.irfft(np.fft.rfft(samples) * hertz**2 / np.hypot(hertz**2, 500**2))
    return 10 * np.log10(np.convolve(heard**2, np.ones(RATE // 10) * 10 / RATE).max())


def test_the_sounds_are_short_do_not_clip_and_are_about_as_loud_as_each_other(laptop, visitor):
    page = visitor(laptop).go("/rules").page
    names = ("bank", "disaster", "farkel", "hot", "last", "turn", "win")
    tunes = [("playTune", name) for name in names]
    for sound in [("playRoll", 6), *tunes]:
        samples = np.array(page.evaluate(RENDER, [*sound, RATE]).split(","), float)
        assert abs(samples).max() < 1, sound
        assert not samples[RATE:].any(), sound
        assert -30 < decibels_from_a_phone(samples) < -18, sound


def test_a_bank_sounds_until_muted_and_the_mute_is_remembered(game, stage):
    ada, _ = game()
    ada.context.add_init_script(COUNT_SOUNDS)

    def notes_in_a_bank():
        ada.page.reload()
        stage(ada.live(), dice="111246")
        ada[".shortcut"].first.click()
        # Audio starts up after the first tap, and until then the page skips its sounds.
        ada.page.wait_for_function("() => window.audio?.state !== 'suspended'")
        ada.press("Bank 1,000")
        expect(ada["#headline"]).to_have_text("Ben’s turn")
        return ada.page.evaluate("sounds")

    assert notes_in_a_bank() > 0
    ada["#open-menu"].click()
    ada.page.get_by_label("Sound").uncheck()
    assert notes_in_a_bank() == 0
