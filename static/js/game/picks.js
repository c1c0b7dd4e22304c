/** What a tap on a die picks. The legal keeps come from the server; this knows no rules. */

import { positionsOf } from "./turns.js";

/** @typedef {{dice: number[]}} Keep */

/** Someone tapping each die of a triple means to pick it, not to pick and unpick it. */
const FOLLOW_UP_MS = 900;

/** The dice that the last tap brought along with it, and when. */
let broughtAlong = { positions: /** @type {number[]} */ ([]), at: 0 };

/** @param {number[]} roll @param {number[]} positions */
export const facesAt = (roll, positions) => positions.map((p) => roll[p] ?? 0).sort();

/** @param {number[]} some @param {number[]} all */
const isWithin = (some, all) => positionsOf(some, all).length === some.length;

/**
 * The legal keep that these picks make, if they do.
 * @template {Keep} K @param {number[]} roll @param {K[]} keeps @param {number[]} picks
 */
export const keepAt = (roll, keeps, picks) =>
  keeps.find((keep) => `${keep.dice}` === `${facesAt(roll, picks)}`);

/** @template {Keep} K @param {number[]} faces @param {K[]} keeps @returns {K | undefined} */
export const smallestAround = (faces, keeps) =>
  keeps
    .filter((keep) => isWithin(faces, keep.dice))
    .sort((a, b) => a.dice.length - b.dice.length)[0];

/**
 * The picks once a die is picked or unpicked, with whatever others it needs to stay legal.
 * They are the same array if the tap changes nothing.
 * @param {number[]} roll @param {Keep[]} keeps the most points first
 * @param {number[]} picks @param {number} position
 */
export function afterTap(roll, keeps, picks, position) {
  const alone = smallestAround([roll[position]], keeps);
  if (!alone) return picks;
  const now = performance.now();
  if (!picks.includes(position)) {
    const wanted = [...picks, position];
    const smallest = smallestAround(facesAt(roll, wanted), keeps) ?? alone;
    const picked = positionsOf(smallest.dice, roll, [position, ...picks]);
    broughtAlong = { positions: picked.filter((p) => !wanted.includes(p)), at: now };
    return picked;
  }
  if (broughtAlong.positions.includes(position) && now - broughtAlong.at < FOLLOW_UP_MS) {
    broughtAlong = { positions: broughtAlong.positions.filter((p) => p !== position), at: now };
    return picks;
  }
  const rest = picks.filter((other) => other !== position);
  const best = keeps.find((keep) => isWithin(keep.dice, facesAt(roll, rest)));
  return positionsOf(best?.dice ?? [], roll, rest);
}
