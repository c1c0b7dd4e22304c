/**
 * A shelf at the top of the screen, above any panel or dialog. A modal dialog makes all that is
 * outside it inert, even in the top layer, so the shelf moves into whichever is open.
 */

import { all, h } from "./dom.js";

const shelf = h("div.on-top", { popover: "manual" });
/** What is on the shelf only while a dialog is open, and the mark that keeps its own place. */
const lifted = /** @type {Map<HTMLElement, Comment>} */ (new Map());

export const coveringDialog = () => document.querySelector("dialog[open]");

/** @param {HTMLElement} element */
export function putOnTop(element) {
  shelf.append(element);
}

/** For something with a place in the page, which a dialog would cover. @param {HTMLElement} element */
export function liftOverDialogs(element) {
  const place = new Comment();
  element.before(place);
  lifted.set(element, place);
  follow();
}

// The page, or the dialog over it, makes room for calls. Not for toasts, which soon go.
const resizes = new ResizeObserver(() => {
  const ends = all(":scope > .prompt", shelf).map((each) => each.offsetTop + each.offsetHeight);
  const end = Math.max(0, ...ends);
  shelf.parentElement?.style.setProperty("--shelf", `${end && end + shelf.offsetTop}px`);
});

function follow() {
  const dialog = coveringDialog();
  for (const [element, place] of lifted) {
    if (dialog) shelf.append(element);
    else place.after(element);
  }
  (dialog ?? document.body).append(shelf);
  // Moving a popover closes it. A browser that has none makes do with the z-index.
  shelf.showPopover?.();
  // Its new parent needs the measure, even if that is the same.
  resizes.disconnect();
  resizes.observe(shelf);
}

new MutationObserver((changes) => {
  if (changes.some(({ target }) => target instanceof HTMLDialogElement)) follow();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });

follow();
