/** Calling back a player who is in another tab. */

import { recall, remember } from "./memory.js";

const usualTitle = document.title;
/** @type {AudioContext | null} */
let audio = null;
/** @type {Notification | null} */
let notification = null;

export const alertsAllowed = () => recall("alerts", false);

/** @param {boolean} allowed */
export function allowAlerts(allowed) {
  remember("alerts", allowed);
  if (!allowed) return;
  if ("Notification" in window) void Notification.requestPermission();
  prepareAudio();
  chime();
}

// A browser lets a page make sound only if it got ready during a tap.
function prepareAudio() {
  if (alertsAllowed()) audio ??= new AudioContext();
}
document.addEventListener("click", prepareAudio);

/** @param {string} news */
export function callBack(news) {
  if (!document.hidden) return;
  document.title = `🎲 ${news} · Farkel`;
  if (!alertsAllowed()) return;
  chime();
  try {
    notification = new Notification(news, { body: "Farkel", tag: "farkel" });
    notification.onclick = () => window.focus();
  } catch {
    // Phones notify only from a service worker; the title and the chime still work.
  }
}

export function stopCalling() {
  document.title = usualTitle;
  notification?.close();
}
document.addEventListener("visibilitychange", stopCalling);

function chime() {
  if (!audio) return;
  void audio.resume();
  for (const [index, frequency] of [660, 880].entries()) {
    const at = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  }
}
