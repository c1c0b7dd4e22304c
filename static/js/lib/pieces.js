/** Small things that several pages draw. */

import { h } from "./dom.js";
import { locale, numberText, percentText, pgettext } from "./text.js";

/** @param {number} points */
export const pointsText = (points) => points.toLocaleString(locale).replace("-", "−");

/** Never rounded to a certainty. @param {number} chance @param {string} [about] a sign for it */
export function chanceText(chance, about = "") {
  if (chance < 0.005) return `<${percentText(1)}`;
  return chance >= 0.995 ? `>${percentText(99)}` : about + percentText(Math.round(chance * 100));
}

/** @param {string[]} names */
export const listText = (names) => new Intl.ListFormat(locale).format(names.map(isolated));

/** 1, 5, 5. @param {number[]} dice */
export const diceText = (dice) =>
  dice.map((face) => numberText(face)).join(pgettext("between dice", ", "));

/** A name for use within plain text, where its direction must not spread. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** A name within a sentence. @param {string} name */
export const inlineName = (name) => h("bdi", {}, name);

/** A name on its own, cut short if it doesn't fit. @param {string} name */
export const nameLabel = (name) => h("bdi.name", { title: name }, name);

/** @param {string} text */
export const tag = (text) => h("span.tag", {}, text);

/** @param {number} face */
export const dieFace = (face) => h("i.face", { "data-face": face });

/** @param {number[]} dice */
export const smallDice = (dice) =>
  h("span.dice", { role: "img", "aria-label": diceText(dice) }, ...dice.map(dieFace));
