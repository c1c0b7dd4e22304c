/** The turn's total as it is added up: on the keypad, by typing, or from the dice that were kept. */

import { keepName } from "../../game/keep_names.js";
import { dieFace, pointsText } from "../../game/pieces.js";
import {
  button,
  byId,
  dataIn,
  enable,
  inputById,
  onPress,
  redraw,
  setText,
} from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/text.js";
import { update, view } from "../state/view.js";

/** @import { Keep } from "../../types.js" */
/** @typedef {{added: number, kept: number[], used: number}} InHand */

/** With these, any total up to 1,100 takes two taps at most. */
const AMOUNTS = [50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 1000, 2000];
const FACES = [1, 2, 3, 4, 5, 6];
const STEP = AMOUNTS[0];
const MOST = 1_000_000;

const field = inputById("pad-total");
/** Without the roll in hand. NaN for text that is no number. */
let added = 0;
/** The dice kept from the roll in hand. @type {number[]} */
let kept = [];
/** How many dice the earlier rolls set aside, since they were last all in play. */
let used = 0;

export const inHand = () => ({ added: added || 0, kept, used });

const diceLeft = () => view.newest.rules.dice_count - used;

/** The server lists every legal keep, so this works with no connection. @returns {Keep | null} */
const reading = () => (kept.length && dataIn("keeps")[kept.toSorted().join("")]) || null;

export const total = () => added + (reading()?.points ?? 0);

/** Why the total can't be entered as it is, or "". */
export function problem() {
  if (kept.length && !reading()) return gettext("Every die has to score");
  if (Number.isNaN(added)) return gettext("Type one number");
  if (total() > MOST) return gettext("%(points)s at most", { points: pointsText(MOST) });
  if (total() % STEP !== 0) return gettext("Totals go in steps of %(step)s", { step: STEP });
  return total() ? "" : gettext("Tap the points first");
}

/** @param {InHand} [turn] */
export function restore(turn = { added: 0, kept: [], used: 0 }) {
  ({ added, kept, used } = turn);
  field.value = total() ? pointsText(total()) : "";
}

/** @param {Partial<InHand>} changes */
function change(changes) {
  restore({ ...inHand(), ...changes });
  update();
}

/** @param {number} points @param {number} [setAside] */
const startRoll = (points, setAside = 0) => change({ added: points, kept: [], used: setAside });

/** @param {string} digit in any script */
function asciiDigit(digit) {
  const tens = Intl.supportedValuesOf("numberingSystem").map((numberingSystem) => [
    ...(9876543210).toLocaleString("en", { numberingSystem, useGrouping: false }),
  ]);
  const ten = tens.find((digits) => digits.includes(digit));
  return ten ? String(9 - ten.indexOf(digit)) : digit;
}

field.addEventListener("input", () => {
  // A mark counts only before exactly three digits, so "2.5" is never read as 25.
  const digits = field.value
    .normalize("NFKC")
    .trim()
    .replace(/(?!\d)\p{Nd}/gu, asciiDigit)
    .replace(/[,. '’٬](?=\d{3}(?!\d))/g, "");
  [added, kept, used] = [/^\d*$/.test(digits) ? Number(digits) : Number.NaN, [], 0];
  update();
});
field.addEventListener("focus", () => field.select());

/** @param {number} points */
function add(points) {
  startRoll((total() || 0) + points);
  setText("announcer", field.value);
}

byId("pad-amounts").append(
  ...AMOUNTS.map((points) => button("button", () => add(points), pointsText(points))),
);
for (const face of FACES) onPress(`pad-face-${face}`, () => change({ kept: [...kept, face] }));
onPress("pad-next-roll", () =>
  startRoll(total(), (used + kept.length) % view.newest.rules.dice_count),
);
onPress("pad-clear", () => startRoll(0));

export function drawTotal() {
  const keep = reading();
  redraw(byId("pad-kept"), kept, () => kept.map(keptDie));
  for (const face of FACES) enable(`pad-face-${face}`, kept.length < diceLeft());
  enable("pad-next-roll", keep);
  enable("pad-clear", field.value || kept.length);
  setText("pad-reading", readingText(keep));
}

/** @param {Keep | null} keep */
function readingText(keep) {
  if (keep) return `${keepName(keep)} = ${pointsText(keep.points)}`;
  if (kept.length) return gettext("These don’t all score yet");
  if (!added) return "";
  const soFar = gettext("%(points)s so far", { points: pointsText(added) });
  const left = ngettext("%(count)s die to roll", "%(count)s dice to roll", diceLeft());
  return `${soFar} · ${left}`;
}

/** @param {number} face @param {number} position */
function keptDie(face, position) {
  const takeAway = () => change({ kept: kept.toSpliced(position, 1) });
  const element = button("icon-button", takeAway, dieFace(face));
  element.setAttribute("aria-label", gettext("Take away the %(face)s", { face }));
  return element;
}
