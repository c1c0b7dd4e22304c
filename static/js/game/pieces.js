/** Small things that several pages draw. */

import { h } from "../lib/dom.js";
import { inlineName, isolated, shownName } from "../lib/names.js";
import { gettext, locale, numberText, percentText, pgettext } from "../lib/text.js";

// Always grouped, as the server does it: Spanish would otherwise have 5000 beside 10.000.
const POINTS = new Intl.NumberFormat(locale, { useGrouping: true });

/** @param {number} points */
export const pointsText = (points) => POINTS.format(points).replace("-", "−");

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

/** A name on its own, cut short if it doesn't fit. @param {string} name */
export function nameLabel(name) {
  const label = Object.assign(inlineName(name), { className: "name", title: shownName(name) });
  // The number is all that tells "Ada (2)" from "Ada", so it is never what is cut.
  const [, own, number] = label.title.match(/^(.+)( \(\d\))$/) ?? [];
  if (number) label.replaceChildren(h("span.one-line", {}, own), h("span.namesake", {}, number));
  return label;
}

/** @typedef {{colour: string, avatar: string}} Look */

/** It always stands beside the name, so it says nothing to a screen reader. @param {Look} look */
export const avatarOf = ({ colour, avatar }) =>
  h("span.avatar", { "data-colour": colour, "data-avatar": avatar });

/** @param {string} text */
export const tag = (text) => h("span.tag", {}, text);

/** @param {number} face */
export const dieFace = (face) => h("i.face", { "data-face": face });

/** @param {number[]} dice */
export const smallDice = (dice) =>
  h("span.dice", { role: "img", "aria-label": diceText(dice) }, ...dice.map(dieFace));

/**
 * Alone, a round is one turn. In a tournament it is called one too, since a round there is a game.
 * @param {number} round @param {number} rounds @param {number} seats @param {boolean} inTournament
 */
export const roundOfText = (round, rounds, seats, inTournament) =>
  seats === 1 || inTournament
    ? gettext("Turn %(turn)s of %(turns)s", { turn: round, turns: rounds })
    : gettext("Round %(round)s of %(rounds)s", { round, rounds });
