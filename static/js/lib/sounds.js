/** The game's sounds, made on the spot with WebAudio. */

import { recall, remember } from "./memory.js";
import { between } from "./random.js";

/** @type {AudioContext | null} */
let audio = null;

export const isMuted = () => recall("sound.muted", false);

/** @param {boolean} muted */
export const setMuted = (muted) => remember("sound.muted", muted);

// A browser lets a page make sound only if it got ready during a tap or a key press.
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, () => {
    if (isMuted()) return;
    audio ??= new AudioContext();
    // With no speaker it stays pending, and Firefox rejects it when the page is left.
    audio.resume().catch(() => {});
  });
}

/** Notes in hertz, the seconds from each to the next, and their timbre. A phone's speaker
 * gives little below 350 Hz. */
const TUNES = /** @type {const} */ ({
  bank: [[784, 1175], 0.08, "triangle"],
  disaster: [[659, 523, 440, 370], 0.18, "triangle"],
  farkel: [[523, 440, 349], 0.17, "triangle"],
  hot: [[523, 659, 784, 1047], 0.07, "triangle"],
  last: [[587, 587, 880], 0.16, "triangle"],
  turn: [[660, 880], 0.14, "sine"],
  win: [[523, 659, 784, 1047, 784, 1047], 0.12, "triangle"],
});

/** @param {keyof typeof TUNES} name @param {number} [delay] in seconds */
export function playTune(name, delay = 0) {
  const context = ready();
  if (!context) return;
  const [notes, step, type] = TUNES[name];
  for (const [index, frequency] of notes.entries()) {
    const tone = new OscillatorNode(context, { frequency, type });
    strike(tone, tone, context.currentTime + delay + index * step, 0.35, 0.16);
  }
}

/** Each die clicks on the table twice, the second time more softly. @param {number} dice */
export function playRoll(dice) {
  const context = ready();
  if (!context) return;
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => between(-1, 1)),
    0,
  );
  for (let click = 0; click < 2 * dice; click++) {
    const noise = new AudioBufferSourceNode(context, { buffer });
    const knock = new BiquadFilterNode(context, { type: "bandpass", Q: 5 });
    knock.frequency.value = between(1300, 2800);
    const at = context.currentTime + (click % 2 ? between(0.25, 0.5) : between(0.02, 0.25));
    // The filter takes away most of the noise, hence a gain above 1.
    strike(noise, noise.connect(knock), at, 0.05, click % 2 ? 0.9 : 1.5);
  }
}

// Sounds given to a context that is suspended would all play at once when it resumed.
const ready = () => (audio?.state === "running" && !isMuted() ? audio : null);

/**
 * @param {AudioScheduledSourceNode} source @param {AudioNode} output
 * @param {number} at @param {number} seconds @param {number} loudness
 */
function strike(source, output, at, seconds, loudness) {
  const volume = new GainNode(source.context);
  volume.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + seconds);
  output.connect(volume).connect(source.context.destination);
  source.start(at);
  source.stop(at + seconds);
}
