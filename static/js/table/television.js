/** Nobody is at a television's controls, so it follows the group to its rematch by itself. */

import { isOver, mySeat, onUpdate, opening, view } from "./view.js";

const LINGER_MS = 5000;
// As for large_screen.css.
const largeScreen = matchMedia("(min-width: 1600px) and (min-height: 900px)");

// Whoever opens a game that is over has come for its result.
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
