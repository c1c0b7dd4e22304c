/** Short messages that go away by themselves. */

import { all, byId, h } from "./dom.js";

const SHOWN_MS = 4500;
const shelf = byId("toasts");

/** @param {string} text */
export function toast(text) {
  follow();
  shelf.replaceChildren(h("p.toast", {}, text));
  expireToasts();
}

/** An open dialog covers all that is outside it, and a closed one hides all that is inside. */
function follow() {
  const top = all("dialog[open]")[0] ?? document.body;
  // A screen reader may miss what a live region says just after it has been moved.
  if (shelf.parentElement !== top) top.append(shelf);
}

document.addEventListener("close", follow, true);

export function expireToasts() {
  for (const line of all(".toast")) setTimeout(() => line.remove(), SHOWN_MS);
}
