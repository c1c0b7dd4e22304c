/** Each player's luck, errors and costliest decisions. */

import { avatarOf, nameLabel } from "../game/pieces.js";
import { all, byId, h, redraw } from "../lib/dom.js";
import { gettext, percentText, pgettext, withNodes } from "../lib/text.js";
import { amountText, costText, inPoints, MARKS, markLabel } from "./analysis.js";
import { linkTo, mine, moveWith, nameOf, onUpdate, players, view } from "./game.js";
import { pictured } from "./pictured_move.js";

/** @import { Decision, Mark, SeatReview } from "./analysis.js" */

onUpdate(() => {
  const { analysis } = view;
  if (!analysis) return;
  const isMine = (/** @type {SeatReview} */ { seat }) => Number(mine.includes(seat));
  const cards = () => analysis.seats.toSorted((a, b) => isMine(b) - isMine(a)).map(card);
  if (!redraw(byId("verdict-cards"), "once", cards)) return;
  for (const label of all("[data-estimate]")) label.hidden = analysis.exact;
});

/** @param {SeatReview} review */
function card(review) {
  const { seat, summary, habit, costliest, decisions } = review;
  return h(
    "article.card.stack.verdict",
    { "data-colour": players[seat].colour },
    h("h3.with-avatar", {}, avatarOf(players[seat]), nameLabel(nameOf(seat))),
    h("p", {}, `${summary} ${habit}`),
    account(review),
    decisions.some(({ mark }) => mark) && h("p.marks", {}, ...markCounts(decisions)),
    costliest.length > 0 && h("h4", {}, gettext("Costliest decisions")),
    costliest.length > 0 && h("ol.costly", {}, ...costliest.map(costly)),
  );
}

/** @param {SeatReview} review */
function account({ start, luck, errors, gifts, other, result }) {
  const figure = (/** @type {string} */ name, /** @type {string} */ value) =>
    h("div", {}, h("dt", {}, name), h("dd.number", {}, value));
  const end = Number((result * 100).toFixed(1));
  const [first, last] = inPoints()
    ? [
        figure(pgettext("the score that best play averages", "Expected"), costText(start)),
        figure(gettext("Score"), costText(result)),
      ]
    : [
        figure(pgettext("win chance at the start", "Start"), percentText(start * 100, 1)),
        figure(
          pgettext("win chance at the end", "End"),
          percentText(end, Number.isInteger(end) ? 0 : 1),
        ),
      ];
  return h(
    "dl.statistics",
    {},
    first,
    figure(gettext("Luck"), signed(luck)),
    figure(gettext("Errors"), signed(-errors)),
    !inPoints() && figure(gettext("Others’ errors"), signed(gifts)),
    signed(other) !== signed(0) &&
      figure(pgettext("neither luck nor error", "Other"), signed(other)),
    last,
  );
}

/** @param {number} change */
function signed(change) {
  const size = costText(Math.abs(change));
  return size === costText(0) ? size : `${change > 0 ? "+" : "−"}${size}`;
}

/** @param {Decision[]} decisions */
function markCounts(decisions) {
  return Object.entries(MARKS).map(([mark, { counted }]) => {
    const count = decisions.filter((decision) => decision.mark === mark).length;
    return count > 0 && markLabel(/** @type {Mark} */ (mark), counted(count));
  });
}

/** @param {Decision} decision */
function costly(decision) {
  const { n, reason, cost, mark } = decision;
  const move = moveWith(n);
  const link = h("u", {}, gettext("Move %(move)s", { move }));
  const values = { move: link, amount: amountText(cost) };
  const head = h("span", {}, ...withNodes(gettext("%(move)s cost %(amount)s"), values), " ");
  if (mark) head.append(markLabel(mark));
  const why = h("span.help.reason", {}, reason);
  return h("li", {}, h("a", { href: linkTo(move) }, head, pictured(decision), why));
}
