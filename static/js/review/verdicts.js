/** Each player's luck, errors and costliest decisions. */

import { all, byId, h, redraw, show } from "../lib/dom.js";
import { inlineName, nameLabel } from "../lib/pieces.js";
import { costText, MARKS, markLabel } from "./analysis.js";
import { linkTo, mine, moveWith, nameOf, onUpdate, view } from "./game.js";

/** @import { Decision, Mark, SeatReview } from "./analysis.js" */

const onlyMine = mine.length === 1 ? mine[0] : null;

onUpdate(() => {
  const { analysis } = view;
  if (!analysis) return;
  const isMine = (/** @type {SeatReview} */ { seat }) => Number(mine.includes(seat));
  const cards = () => analysis.seats.toSorted((a, b) => isMine(b) - isMine(a)).map(card);
  if (!redraw(byId("verdict-cards"), "once", cards)) return;
  show("verdicts", true);
  for (const label of all("[data-estimate]")) label.hidden = analysis.exact;
  if (onlyMine !== null) byId("my-summary").textContent = analysis.seats[onlyMine].summary;
});

/** @param {SeatReview} review */
function card(review) {
  const { seat, costliest, decisions } = review;
  const flawless = decisions.length ? "No errors." : "No decisions of their own to judge.";
  return h(
    "article.card.stack.verdict",
    { "data-colour": seat },
    h("h3", {}, nameLabel(nameOf(seat))),
    h("p", {}, ...addressed(review)),
    account(review),
    decisions.some(({ mark }) => mark) && h("p.marks", {}, ...markCounts(decisions)),
    h("h4", {}, "Costliest decisions"),
    costliest.length ? h("ol.costly", {}, ...costliest.map(costly)) : h("p.help", {}, flawless),
  );
}

/** The sentence says "you", so it names its player unless that can only be the reader.
 * @param {SeatReview} review */
function addressed({ seat, summary }) {
  if (seat === onlyMine) return [summary];
  return [inlineName(nameOf(seat)), `, ${summary[0].toLowerCase()}${summary.slice(1)}`];
}

/** @param {SeatReview} review */
function account({ start, luck, errors, gifts, other, result }) {
  const figure = (/** @type {string} */ name, /** @type {string} */ value) =>
    h("div", {}, h("dt", {}, name), h("dd.number", {}, value));
  return h(
    "dl.account",
    {},
    figure("Start", `${(start * 100).toFixed(1)}%`),
    figure("Luck", signed(luck)),
    figure("Errors", signed(-errors)),
    figure("Others’ errors", signed(gifts)),
    signed(other) !== signed(0) && figure("Other", signed(other)),
    figure("End", `${Number((result * 100).toFixed(1))}%`),
  );
}

/** @param {number} change */
function signed(change) {
  const size = Math.abs(change * 100).toFixed(1);
  return Number(size) ? `${change > 0 ? "+" : "−"}${size}` : size;
}

/** @param {Decision[]} decisions */
function markCounts(decisions) {
  return Object.entries(MARKS).map(([mark, { one, many }]) => {
    const count = decisions.filter((decision) => decision.mark === mark).length;
    return count > 0 && markLabel(/** @type {Mark} */ (mark), `${count} ${count > 1 ? many : one}`);
  });
}

/** @param {Decision} decision */
function costly({ n, played, best, cost, mark }) {
  const move = moveWith(n);
  const head = h("span", {}, h("u", {}, `Move ${move}`), ` cost ${costText(cost)} `);
  if (mark) head.append(markLabel(mark));
  const lines = [h("span.help", {}, `Played: ${played}`), h("span", {}, `Better: ${best}`)];
  return h("li", {}, h("a", { href: linkTo(move) }, head, ...lines));
}
