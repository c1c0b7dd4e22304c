/** Copying, also on a plain-http page, which has no `navigator.clipboard`. */

import { byId, h } from "./dom.js";
import { gettext } from "./text.js";
import { toast } from "./toast.js";

/** @param {string} address relative to this page */
export const copyLink = (address) =>
  copy(new URL(address, location.href).href, gettext("Link copied"), gettext("Copy this link:"));

/** @param {string} text */
export const copyText = (text) =>
  copy(text, gettext("Copied. Paste it into a chat."), gettext("Copy this:"));

/** @param {string} text @param {string} done @param {string} byHand said if the browser refuses */
async function copy(text, done, byHand) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(text)) return void prompt(byHand, text);
  }
  toast(done);
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  // An input would drop the line breaks.
  const field = /** @type {HTMLTextAreaElement} */ (h("textarea.unseen", { readonly: "" }));
  field.value = text;
  // Beside the focus, so that the page does not scroll to it.
  (focused?.closest("body *") ?? byId("toasts")).after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}
