/** The turn-by-turn score sheet. */

import { h } from "../lib/dom.js";
import { gettext, numberText, pgettext } from "../lib/text.js";
import { avatarOf, nameLabel, pointsText } from "./pieces.js";

/** @import { Look } from "./pieces.js" */
/** @import { PlayedTurn } from "./turns.js" */

/**
 * @param {({seat: number, name: string} & Look)[]} seats
 * @param {PlayedTurn[]} turns @param {number} first
 * @param {(turn: PlayedTurn) => string} [linkTo] makes each turn a link to this address
 */
export function scoreSheet(seats, turns, first, linkTo) {
  const played = turns.filter((turn) => turn.outcome);
  if (!played.length)
    return [h("p.help.sheet-note", {}, gettext("Each turn will be written down here."))];
  const inOrder = [...seats.slice(first), ...seats.slice(0, first)];
  const rounds = 1 + played[played.length - 1].round;
  const heads = inOrder.map((seat) =>
    h("th", { scope: "col", "data-colour": seat.colour }, avatarOf(seat), nameLabel(seat.name)),
  );
  const rows = Array.from({ length: rounds }, (_, round) => {
    const inRound = played.filter((turn) => turn.round === round);
    // Someone may play their turn and then resign in the same round.
    const cells = inOrder.map(({ seat }) => {
      const own = inRound.filter((turn) => turn.seat === seat);
      return h("td", {}, ...own.map((turn) => entry(turn, linkTo?.(turn))));
    });
    return h("tr", {}, h("th", { scope: "row" }, numberText(round + 1)), ...cells);
  });
  const head = h(
    "thead",
    {},
    h("tr", {}, h("th", { scope: "col" }, pgettext("noun", "Turn")), ...heads),
  );
  return [
    h("table.sheet", {}, head, h("tbody", {}, ...rows)),
    played.some((turn) => turn.standIn) &&
      h("p.help.sheet-note", {}, gettext("* played by a stand-in")),
    played.some((turn) => turn.carried) &&
      h("p.help.sheet-note", {}, gettext("† began with the points on offer")),
  ];
}

/** @param {PlayedTurn} turn @param {string} [href] */
function entry(turn, href) {
  const penalty = turn.penalty ? ` ${pointsText(-turn.penalty)}` : "";
  const word = turn.outcome === "farkel" ? gettext("farkel") : gettext("resigned");
  const what = turn.outcome === "banked" ? `+${pointsText(turn.points)}` : word + penalty;
  const note = h("small", {}, what + (turn.standIn ? "*" : "") + (turn.carried ? "†" : ""));
  const total = h("b", {}, pointsText(turn.total));
  return h(`${href ? "a" : "div"}.${turn.outcome}`, href ? { href } : {}, note, total);
}
