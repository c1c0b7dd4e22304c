/** Nobody is at a television's controls, so it offers no seat, and follows the rematch itself. */

import { byId } from "../../lib/dom.js";
import { isOver, mySeat, onUpdate, opening, view } from "../state/view.js";

const LINGER_MS = 5000;
const ATTENDED_MS = 20_000;
// The same query as in large_screen.css.
const largeScreen = matchMedia("(min-width: 1600px) and (min-height: 900px)");

// A monitor is as large, so any sign of a person brings the buttons back for a while.
let unattended = 0;
for (const type of ["pointermove", "pointerdown", "keydown"]) {
  document.addEventListener(type, () => {
    byId("table").classList.add("attended");
    clearTimeout(unattended);
    unattended = setTimeout(() => byId("table").classList.remove("attended"), ATTENDED_MS);
  });
}

// Someone who opens a finished game wants its result, so they are not taken to the rematch.
let mayFollow = !isOver(opening.table) && !opening.table.public;

onUpdate(() => {
  const { rematch } = view.table;
  if (!mayFollow || !rematch || mySeat() || !largeScreen.matches) return;
  mayFollow = false;
  setTimeout(() => {
    const isTyping = document.activeElement?.matches("input");
    if (!isTyping) location.assign(`/t/${rematch}`);
  }, LINGER_MS);
});
