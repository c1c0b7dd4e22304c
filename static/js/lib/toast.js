/** Short messages that go away by themselves. */

import { byId, h } from "./dom.js";
import { putOnTop } from "./on_top.js";

const SHOWN_MS = 4500;
const toasts = byId("toasts");
// What the page came with is said only once, so news from its scripts must not wipe it.
const fromServer = [...toasts.children];
let timer = 0;

/** @param {string} text */
export function toast(text) {
  toasts.replaceChildren(...fromServer.filter((p) => p.isConnected), h("p.toast", {}, text));
  expire();
}

/** Their time runs only while they can be seen. */
function expire() {
  clearTimeout(timer);
  if (document.visibilityState === "hidden") return;
  timer = setTimeout(() => toasts.replaceChildren(), SHOWN_MS);
}

putOnTop(toasts);
document.addEventListener("visibilitychange", expire);
// The page may have come with some.
expire();
