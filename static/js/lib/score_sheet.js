/** The turn-by-turn score sheet. */

import { h } from "./dom.js";
import { nameLabel, pointsText } from "./pieces.js";

/** @import { PlayedTurn } from "./turns.js" */

/** @param {{seat: number, name: string}[]} seats @param {PlayedTurn[]} turns @param {number} first */
export function scoreSheet(seats, turns, first) {
  const played = turns.filter((turn) => turn.outcome);
  if (!played.length) return [h("p.help.sheet-note", {}, "Each turn will be written down here.")];
  const inOrder = [...seats.slice(first), ...seats.slice(0, first)];
  const columns = inOrder.map(({ seat }) => played.filter((turn) => turn.seat === seat));
  const rounds = Math.max(...columns.map((column) => column.length));
  const heads = inOrder.map(({ seat, name }) =>
    h("th", { scope: "col", "data-colour": seat }, nameLabel(name)),
  );
  const rows = Array.from({ length: rounds }, (_, round) =>
    h("tr", {}, h("th", { scope: "row" }, `${round + 1}`), ...columns.map((c) => cell(c[round]))),
  );
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Turn"), ...heads));
  return [
    h("table.sheet", {}, head, h("tbody", {}, ...rows)),
    played.some((turn) => turn.standIn) && h("p.help.sheet-note", {}, "* played by a stand-in"),
  ];
}

/** @param {PlayedTurn | undefined} turn */
function cell(turn) {
  if (!turn) return h("td");
  const penalty = turn.penalty ? ` ${pointsText(-turn.penalty)}` : "";
  const what = turn.outcome === "banked" ? `+${pointsText(turn.points)}` : turn.outcome + penalty;
  const note = h("small", {}, turn.standIn ? `${what}*` : what);
  return h(`td.${turn.outcome}`, {}, note, h("b", {}, pointsText(turn.total)));
}
