/** Nobody is at a television's controls, so it offers no seat, and follows the rematch itself. */

import { byId } from "../../lib/dom.js";
import { largeScreen, markWhileAttended } from "../../lib/television.js";
import { isOver, mySeat, onUpdate, opening, view } from "../state/view.js";

const LINGER_MS = 5000;

markWhileAttended(byId("table"));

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
