/** The moments that should be felt. Each has a tune, and some a motion and a vibration. */

import { byId, prefersStillness } from "../../lib/dom.js";
import { recall, remember } from "../../lib/memory.js";
import { playTune } from "../../lib/sounds.js";

/** Milliseconds on and off by turns. */
const VIBRATIONS = {
  hot: [30, 40, 30, 40, 70],
  disaster: [320],
  last: [90, 90, 90],
  win: [60, 50, 60, 50, 220],
};

const glow = (/** @type {string} */ colour) => ({ boxShadow: `inset 0 0 70px 12px ${colour}` });

/** Of the felt, from how it is and back. The win has confetti instead. */
const MOTIONS = {
  hot: [{}, glow("#f5b041"), {}],
  disaster: [
    {},
    ...[10, -9, 6, -4].map((px) => ({ ...glow("#b5302a"), translate: `0 ${px}px` })),
    {},
  ],
  last: [{}, glow("#ffd782"), {}, glow("#ffd782"), {}],
  win: null,
};

// A desktop's browser has the function too, and nothing to shake.
export const canVibrate = "vibrate" in navigator && matchMedia("(pointer: coarse)").matches;

export const vibrates = () => recall("vibration", !prefersStillness());

/** @param {boolean} on */
export const setVibration = (on) => remember("vibration", on);

/**
 * @param {keyof typeof VIBRATIONS} moment
 * @param {boolean} isOwn whether it happens to this device's player, and so to their hand
 */
export function feel(moment, isOwn) {
  playTune(moment, moment === "win" ? 0.3 : 0);
  const felt = document.getElementById("pad") ?? byId("felt");
  if (!prefersStillness()) felt.animate(MOTIONS[moment], 900);
  // Before the first tap a browser refuses, and logs an error.
  const may = canVibrate && navigator.userActivation?.hasBeenActive;
  if (isOwn && may && vibrates()) navigator.vibrate(VIBRATIONS[moment]);
}
