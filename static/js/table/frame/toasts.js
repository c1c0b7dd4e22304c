/** At a table, toasts lie at the foot of the felt or the room, clear of every button there. */

import { all, byId } from "../../lib/dom.js";

// The whole of a pad's felt is in use, so there they lie on the scores.
const grounds = all("#felt, .scores:has(+ #pad), .room");
const obstacles = all(".room-foot, .prompts");
const toasts = byId("toasts");

/** @param {HTMLElement[]} elements */
const boxesOf = (elements) =>
  elements.map((element) => element.getBoundingClientRect()).filter(({ height }) => height);

function place() {
  if (!toasts.childElementCount) return;
  const [ground] = boxesOf(grounds);
  if (!ground) return;
  const tops = boxesOf(obstacles).map(({ top }) => top);
  // Outside play, and on a pad, the prompts are at the top of the screen.
  const floor = Math.min(innerHeight, ground.bottom, ...tops.filter((y) => y > innerHeight / 2));
  const { style } = toasts;
  style.setProperty("--floor", `${innerHeight - floor}px`);
  style.setProperty("--left", `${ground.left}px`);
  style.setProperty("--width", `${ground.width}px`);
}

new MutationObserver(place).observe(toasts, { childList: true });
const resizes = new ResizeObserver(place);
for (const element of [document.body, ...grounds, ...obstacles]) resizes.observe(element);
addEventListener("scroll", place, { passive: true });
