/**
 * A second tap does nothing more. After a tap on a control, an invisible shield covers that spot
 * for a moment, and again if another control soon arrives there, even on the next page. A tap
 * anywhere else ends it, so it slows nobody. Enter and Space are treated alike, with the focus as
 * their spot.
 */

import { h } from "../lib/dom.js";
import { recallInTab, rememberInTab } from "../lib/memory.js";
import { putOnTop } from "../lib/on_top.js";

/** The usual limit of a double click. */
const GUARD_MS = 500;
/** A tap's effect may take this long to come over a slow network. */
const WATCH_MS = 3000;
// A dialog counts, since a tap on its backdrop closes it.
const CONTROL = "button, a[href], summary, dialog, label.check, label.choice";
const MEANT_TO_REPEAT = "[data-repeats], .die";

/** @typedef {{at: number, x: number, y: number}} Tap */
/** @typedef {{at: number, key: string}} KeyPress */

const shield = h("div.shield", { hidden: "" });
const changes = new MutationObserver(guardAnyNewcomer);
/** @type {Tap | KeyPress | null} */
let first = null;
/** The controls seen at its spot. Roll, back for the next turn, is no newcomer. */
const seen = new Set();
let guarding = false;
let timer = 0;

/** @param {Tap | KeyPress} press */
function watch(press) {
  first = press;
  if ("x" in press) Object.assign(shield.style, { left: `${press.x}px`, top: `${press.y}px` });
  seen.clear();
  seen.add(controlAt(press));
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open"],
  });
  guard(true);
}

function forget() {
  first = null;
  changes.disconnect();
  guard(false);
}

/** @param {boolean} on */
function guard(on) {
  guarding = on;
  shield.toggleAttribute("hidden", !(on && first && "x" in first));
  clearTimeout(timer);
  if (on) timer = setTimeout(() => guard(false), GUARD_MS);
}

/** @param {Tap | KeyPress} press */
function controlAt(press) {
  if ("key" in press) return document.activeElement?.closest(CONTROL);
  const stack = document.elementsFromPoint(press.x, press.y);
  return stack.find((element) => element !== shield)?.closest(CONTROL);
}

function guardAnyNewcomer() {
  if (!first || Date.now() - first.at > WATCH_MS) return changes.disconnect();
  const control = controlAt(first);
  if (control && !seen.has(control)) guard(true);
  seen.add(control);
}

/** @param {EventTarget | null} target */
function actsOnce(target) {
  if (!(target instanceof Element) || target.closest(MEANT_TO_REPEAT)) return false;
  const control = target.closest(CONTROL);
  return control instanceof HTMLDialogElement ? control === target : control !== null;
}

addEventListener("pointerdown", ({ target }) => (target === shield ? guard(true) : forget()), true);
// It would move the focus, or select a word.
shield.addEventListener("mousedown", (event) => event.preventDefault());

addEventListener(
  "click",
  ({ target, detail, clientX: x, clientY: y }) => {
    const byPointer = detail > 0 && target !== shield;
    if (byPointer && actsOnce(target)) watch({ at: Date.now(), x, y });
  },
  true,
);

addEventListener(
  "keydown",
  (event) => {
    const { key, target, repeat } = event;
    if (key !== "Enter" && key !== " ") return forget();
    const again = repeat || (guarding && first !== null && "key" in first && first.key === key);
    if (again && actsOnce(target)) event.preventDefault();
    watch({ at: Date.now(), key });
  },
  true,
);

addEventListener("pagehide", () => rememberInTab("press", first));

putOnTop(shield);
const broughtHereBy = recallInTab("press", /** @type {Tap | KeyPress | null} */ (null));
if (broughtHereBy && Date.now() - broughtHereBy.at < WATCH_MS) watch(broughtHereBy);
