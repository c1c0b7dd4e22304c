/** A score pad's entries: whose turn each was, and its total, which for a farkel is 0. */

import { pointsText } from "../../game/pieces.js";
import { isolated } from "../../lib/names.js";
import { gettext } from "../../lib/text.js";
import { view } from "../state/view.js";

/** @import { Table } from "../../types.js" */

/** @typedef {[seat: number, points: number]} Entry */

/**
 * Something done to the sheet. `seat` and `points` are those of the entry made, or taken back.
 * @typedef {object} Edit
 * @property {"enter" | "undo" | "amend"} type
 * @property {number} seat
 * @property {number} points
 * @property {number} [entry] which one is amended
 */

/** The events that are entries, in order. @param {Table} table */
export const entryEvents = ({ sheet }) =>
  (sheet ?? []).filter(({ type }) => type === "banked" || type === "farkel");

/** @param {Table} table @returns {Entry[]} */
export const entriesOf = (table) =>
  entryEvents(table).map(({ seat, points }) => [seat ?? 0, points ?? 0]);

/** @param {Entry[]} entries @param {Edit} edit @returns {Entry[]} */
export function edited(entries, { type, seat, points, entry }) {
  if (type === "undo") return entries.slice(0, -1);
  if (type === "enter") return [...entries, [seat, points]];
  return entries.map((old, index) => (index === entry ? [seat, points] : old));
}

/** Whose turn would follow these entries. The server checks it. @param {Entry[]} entries */
export function seatAfter(entries) {
  const { seats, sheet } = view.newest;
  const [last] = entries.at(-1) ?? [];
  const from = last === undefined ? (sheet?.[0].seat ?? 0) : last + 1;
  const inOrder = [...seats.slice(from), ...seats.slice(0, from)];
  return (inOrder.find((seat) => !seat.resigned) ?? inOrder[0]).seat;
}

/** @param {number} seat */
export const nameOf = (seat) => isolated(view.newest.seats[seat]?.name ?? "");

/** @param {number} points */
export const totalText = (points) => (points ? pointsText(points) : gettext("a farkel"));

/** "Ada banked 350". @param {Entry} entry */
export const entryText = ([seat, points]) =>
  points
    ? gettext("%(name)s banked %(points)s", { name: nameOf(seat), points: pointsText(points) })
    : gettext("%(name)s farkelled", { name: nameOf(seat) });
