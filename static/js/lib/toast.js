/** Short messages that go away by themselves. */

import { all, byId, h } from "./dom.js";
import { putOnTop } from "./on_top.js";

const SHOWN_MS = 4500;
const toasts = byId("toasts");
// What the page came with is said only once, so news from its scripts must not wipe it.
const fromServer = [...toasts.children];
let timer = 0;

/** @param {string} text */
export function toast(text) {
  keepOffTheBar();
  toasts.replaceChildren(...fromServer.filter((p) => p.isConnected), h("p.toast", {}, text));
  expire();
}

/** At a table they lie on the top of the felt, and leave the bar and the scores in view. */
function keepOffTheBar() {
  const felt = all(".table .felt").find((each) => each.offsetHeight);
  toasts.style.setProperty("--felt-top", `${felt?.getBoundingClientRect().top ?? 0}px`);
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
