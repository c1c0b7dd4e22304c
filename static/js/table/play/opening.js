/** A game with nobody else to wait for opens on the felt. Against bots, it rolls the first dice. */

import { byId } from "../../lib/dom.js";
import { isMine, mover, onUpdate, opening, view } from "../state/view.js";

/** The server starts it as soon as it has this page's seed. */
export function isAboutToStart() {
  const { status, seats, max_seats, starts_itself, awaited, turn_days, kind } = view.table;
  const alone = seats.filter(isMine).length === 1 && seats.every((s) => s.bot || isMine(s));
  const enough = seats.length >= Math.min(2, max_seats) && !awaited?.length;
  return status === "waiting" && starts_itself && alone && enough && !turn_days && kind !== "pad";
}

let rolls = isAboutToStart() && opening.table.seats.some(({ bot }) => bot);

onUpdate(() => {
  if (!rolls || !view.table.turn) return;
  rolls = false;
  // Once every part of the page has drawn this state.
  if (isMine(mover())) queueMicrotask(() => byId("roll").click());
});
