/** Nobody is at a television's controls, so a list that is too long for it turns its own pages. */

import { all } from "../lib/dom.js";
import { largeScreen } from "../lib/television.js";
import { onUpdate, view } from "./state.js";

const PAGE_MS = 8000;
const ITEMS = ".game, .ranks, .entrants > li";

/** The first item that is cut off goes to the top. After the last, it begins again. @param {HTMLElement} list */
function turnPage(list) {
  const { top, bottom } = list.getBoundingClientRect();
  const boxes = all(ITEMS, list).map((item) => item.getBoundingClientRect());
  const next = boxes.find((box) => box.bottom > bottom + 1);
  if (!next) list.scrollTop = 0;
  else list.scrollTop += next.top > top + 1 ? next.top - top : list.clientHeight;
}

setInterval(() => {
  if (largeScreen.matches) all(".event:not(.attended) .paged").forEach(turnPage);
}, PAGE_MS);

let stage = "";

// When a round begins or ends, the top is what the room wants to see.
onUpdate(() => {
  const { status, round, between_rounds } = view.tournament;
  const now = `${status} ${round} ${between_rounds}`;
  if (now !== stage) for (const list of all(".paged")) list.scrollTop = 0;
  stage = now;
});
