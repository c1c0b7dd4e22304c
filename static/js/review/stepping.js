/** The ways to move through the replay: buttons, keys, the slider and links. */

import { copyLink } from "../lib/clipboard.js";
import { byId, enable, inputById, onPress, prefersStillness } from "../lib/dom.js";
import { isRightToLeft } from "../lib/text.js";
import { linkTo, moves, moveWith, onUpdate, turns, update, view } from "./game.js";
import { showPart } from "./parts.js";

// Safari refuses to rewrite the address as often as a dragged slider would ask.
const ADDRESS_DELAY_MS = 300;
const MOVE_IN_ADDRESS = /^#move-(\d+)/i;

const slider = inputById("slider");
const last = moves.length - 1;
const turnEnds = turns.map((turn) => moveWith(turn.last));
let addressTimer = 0;
let followed = "";

/** @param {number} move */
export function goTo(move) {
  update({ move });
  clearTimeout(addressTimer);
  addressTimer = setTimeout(rewriteAddress, ADDRESS_DELAY_MS);
}

// Not what is drawn, which follows the address a moment later.
const isOnShow = () => MOVE_IN_ADDRESS.test(location.hash);

function rewriteAddress() {
  // A link changes the address a moment before the page hears of it.
  if (!isOnShow() || location.hash !== followed) return;
  history.replaceState(null, "", linkTo(view.move));
  followed = location.hash;
}

/** Scroll to the replay, unless its dice can be seen already. */
export function revealReplay() {
  const { top, bottom } = byId("replay-table").getBoundingClientRect();
  if (top >= 0 && bottom <= innerHeight) return;
  byId("replay").scrollIntoView({ behavior: prefersStillness() ? "instant" : "smooth" });
}

/** @type {Record<string, () => void>} */
const steps = {
  "move-back": () => goTo(view.move - 1),
  "move-on": () => goTo(view.move + 1),
  "turn-back": () => goTo(turnEnds.findLast((end) => end < view.move) ?? 0),
  "turn-on": () => goTo(turnEnds.find((end) => end > view.move) ?? last),
};
for (const [id, step] of Object.entries(steps)) onPress(id, step);

document.addEventListener("keydown", (event) => {
  const [ArrowLeft, ArrowRight] = isRightToLeft() ? ["on", "back"] : ["back", "on"];
  const way = { ArrowLeft, ArrowRight }[event.key];
  if (!way || !isOnShow() || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  steps[`${event.shiftKey ? "turn" : "move"}-${way}`]();
});

slider.max = `${last}`;
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
onPress("copy-move", () => copyLink(linkTo(view.move)));

onUpdate(() => {
  slider.value = `${view.move}`;
  byId("to-replay").setAttribute("href", linkTo(view.move));
  for (const id of Object.keys(steps)) enable(id, view.move !== (id.endsWith("on") ? last : 0));
});

/** Show the part that the address names, and the move if it names one. */
export function followAddress() {
  followed = location.hash;
  const named = location.hash.match(MOVE_IN_ADDRESS);
  if (location.hash === "#replay") return location.replace(linkTo(view.move));
  showPart(named ? "replay" : location.hash.slice(1));
  if (named) goTo(Number(named[1]));
  else update({});
}

window.addEventListener("hashchange", followAddress);
