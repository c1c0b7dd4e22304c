/** The solver's review: fetching it, and putting its figures into words. */

import { chanceText, pointsText } from "../game/pieces.js";
import { all, byId, h } from "../lib/dom.js";
import { gettext, ngettext, percentText } from "../lib/text.js";
import { update, view } from "./game.js";

/**
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Mark
 * @typedef {{dice: number[]} & Record<"played" | "best", {keep: number[], then: string}>} Pictured
 * @typedef {{n: number, played: string, best: string, reason: string | null, cost: number, mark: Mark | null, pictured?: Pictured}} Decision only one that cost something is pictured
 * @typedef {Record<"start" | "luck" | "errors" | "gifts" | "other" | "result", number>} Account
 * @typedef {Account & {seat: number, summary: string, habit: string, habit_at: number | null, decisions: Decision[], costliest: Decision[]}} SeatReview
 * @typedef {{unit: "chance" | "points", exact: boolean, chances: number[][], seats: SeatReview[], luck_share: number | null, can_try_again: boolean}} Analysis
 */

/** @type {Record<Mark, {sign: string, name: string, counted: (count: number) => string}>} */
export const MARKS = {
  inaccuracy: {
    sign: "?!",
    name: gettext("inaccuracy"),
    counted: (count) => ngettext("%(count)s inaccuracy", "%(count)s inaccuracies", count),
  },
  mistake: {
    sign: "?",
    name: gettext("mistake"),
    counted: (count) => ngettext("%(count)s mistake", "%(count)s mistakes", count),
  },
  blunder: {
    sign: "??",
    name: gettext("blunder"),
    counted: (count) => ngettext("%(count)s blunder", "%(count)s blunders", count),
  },
};
const RETRY_SECONDS = 5;
// Most reviews are ready in less than the whole second that Retry-After can say.
const FIRST_WAITS = [0.3, 0.5];

export async function loadAnalysis() {
  let seconds = RETRY_SECONDS;
  try {
    const response = await fetch(byId("replay").dataset.analysis ?? "");
    if (response.status === 200) return update({ analysis: await response.json() });
    if (response.status === 409) return sayStatus((await response.json()).message);
    seconds = Number(response.headers.get("Retry-After")) || seconds;
    if (response.ok) seconds = FIRST_WAITS.shift() ?? seconds;
    sayStatus(response.ok ? gettext("Working it out…") : gettext("The site is busy. Waiting…"));
  } catch (error) {
    if (view.analysis) throw error;
    sayStatus(gettext("Can’t reach the site. Trying again…"));
  }
  setTimeout(loadAnalysis, seconds * 1000);
}

/** In each place that is waiting for the analysis. @param {string} text */
function sayStatus(text) {
  for (const status of all(".analysis-status")) {
    if (status.textContent !== text) status.textContent = text;
  }
}

/** @param {number} n the number of a move's first event */
export const decisionAt = (n) =>
  view.analysis?.seats.flatMap((seat) => seat.decisions).find((decision) => decision.n === n);

/** A player alone can't lose, so each "chance" in their review is the final score to expect. */
export const inPoints = () => view.analysis?.unit === "points";

/** Only a certainty is called 0% or 100%. @param {number} chance */
export function reviewedChance(chance) {
  if (inPoints()) return gettext("on course for %(score)s", { score: costText(chance) });
  if (chance === 0 || chance === 1) return percentText(chance * 100);
  return chanceText(chance, view.analysis?.exact ? "" : "≈");
}

/** A bare figure: in points, or else a percentage. @param {number} cost */
export const costText = (cost) =>
  inPoints() ? pointsText(Math.round(cost)) : percentText(cost * 100, 1);

/** Such as "3.1% of a win". @param {number} cost */
export function amountText(cost) {
  const count = costText(cost);
  if (inPoints())
    return ngettext("%(count)s point", "%(count)s points", Math.round(cost), { count });
  return view.analysis?.exact
    ? gettext("%(percent)s of a win", { percent: count })
    : gettext("about %(percent)s of a win", { percent: count });
}

/** @param {Mark} mark @param {string} [text] */
export const markLabel = (mark, text = MARKS[mark].name) =>
  h(`span.mark.${mark}`, {}, h("b", { "aria-hidden": true }, MARKS[mark].sign), ` ${text}`);
