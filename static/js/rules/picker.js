/** The rules page's dice picker. It looks up the keeps that the server listed, so holds no rules. */

import { keepName } from "../game/keep_names.js";
import { dieFace, listText, pointsText, smallDice } from "../game/pieces.js";
import { positionsOf } from "../game/turns.js";
import { all, button, byId, dataIn, enable, h, onPress } from "../lib/dom.js";
import { between } from "../lib/random.js";
import { gettext, ngettext, numberText, pgettext } from "../lib/text.js";
import { carried } from "../page/carried.js";

/** @import { Keep } from "../types.js" */
/** @typedef {Keep & {reading: Keep[]}} ExplainedKeep */

const FACES = [1, 2, 3, 4, 5, 6];
const HAND = Number(byId("picker").dataset.hand);
const MUST_ROLL_HOT_DICE = "mustRollHotDice" in byId("picker").dataset;

/** @type {Record<string, ExplainedKeep>} */
const everyKeep = dataIn("keeps");
// With room for one more.
let hand = [1, 4, 4, 4, 6].slice(1 - HAND);

/** The legal keeps among the dice in hand, the most points first. */
function keepsInHand() {
  const sorted = hand.toSorted();
  const parts = Array.from({ length: 2 ** sorted.length }, (_, mask) =>
    sorted.filter((_face, position) => mask & (2 ** position)).join(""),
  );
  const keeps = [...new Set(parts)].flatMap((part) => everyKeep[part] ?? []);
  return keeps.sort((a, b) => b.points - a.points || b.dice.length - a.dice.length);
}

/** @param {number[]} dice */
function hold(dice) {
  hand = dice;
  const keeps = keepsInHand();
  const scoring = positionsOf(keeps[0]?.dice ?? [], hand);
  byId("hand").replaceChildren(...hand.map((face, at) => die(face, at, scoring.includes(at))));
  for (const face of FACES) enable(`add-${face}`, hand.length < HAND);
  const idle = hand.filter((_, position) => !scoring.includes(position));
  byId("reading").replaceChildren(...explanation(keeps, idle));
}

/** @param {number} face @param {number} position @param {boolean} scores */
function die(face, position, scores) {
  const takeAway = () => {
    hold(hand.toSpliced(position, 1));
    const left = all("#hand button");
    (left[position] ?? left.at(-1) ?? byId("add-1")).focus();
  };
  const element = button(scores ? "icon-button" : "icon-button.dimmed", takeAway, dieFace(face));
  element.setAttribute("aria-label", gettext("Take away the %(face)s", { face }));
  return element;
}

/** @param {ExplainedKeep[]} keeps @param {number[]} idle */
function explanation([best, ...others], idle) {
  if (!hand.length) return [h("p.help", {}, gettext("Add some dice to see what they score."))];
  if (!best) {
    const why = gettext(
      "None of these is a 1, a 5 or part of a combination. The turn’s points are lost.",
    );
    return [h("h3", {}, pgettext("a roll that scores nothing", "Farkel")), h("p", {}, why)];
  }
  const parts = [h("h3", {}, pointsPhrase(best.points)), table(best.reading)];
  parts.push(h("p", {}, leftOver(idle)));
  if (others.length)
    parts.push(h("p.help", {}, gettext("Or keep one of these instead:")), table(others));
  return parts;
}

/** @param {number} points */
const pointsPhrase = (points) =>
  ngettext("%(points)s point", "%(points)s points", points, { points: pointsText(points) });

/** @param {number[]} idle */
function leftOver(idle) {
  if (!idle.length) {
    return MUST_ROLL_HOT_DICE
      ? gettext("Every die scores. That’s hot dice: keep them all, and you must roll again.")
      : gettext("Every die scores. That’s hot dice: you may roll them all again.");
  }
  const dice = listText(idle.toSorted().map((face) => numberText(face)));
  return ngettext(
    "The %(dice)s adds nothing to that. You could roll it again, or bank.",
    "The %(dice)s add nothing to that. You could roll those %(count)s again, or bank.",
    idle.length,
    { dice },
  );
}

/** @param {Keep[]} rows */
function table(rows) {
  const row = (/** @type {Keep} */ { parts, dice, points }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, keepName({ parts })),
      h("td", {}, smallDice(dice)),
      h("td.number", {}, pointsText(points)),
    );
  return h("table.scoring", {}, h("tbody", {}, ...rows.map(row)));
}

for (const face of FACES) onPress(`add-${face}`, () => hold([...hand, face]));
onPress("roll-all", () => hold(Array.from({ length: HAND }, () => Math.floor(between(1, 7)))));
onPress("clear-hand", () => hold([]));
hold(carried("hand", () => hand) ?? hand);
