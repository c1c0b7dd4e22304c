/** Short messages that go away by themselves. */

import { all, byId } from "./dom.js";

const SHOWN_MS = 4500;
const shelf = byId("toasts");

/** @param {string} text */
export function toast(text) {
  const line = Object.assign(document.createElement("p"), { className: "toast" });
  line.textContent = text;
  // An open dialog covers everything that is not inside it.
  (all("dialog[open]")[0] ?? document.body).append(shelf);
  shelf.replaceChildren(line);
  expireToasts();
}

export function expireToasts() {
  for (const line of all(".toast")) setTimeout(() => line.remove(), SHOWN_MS);
}
