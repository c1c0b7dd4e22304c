/** Copying a link, also on a plain-http page, which has no `navigator.clipboard`. */

import { byId, h } from "./dom.js";
import { gettext } from "./text.js";
import { toast } from "./toast.js";

/** @param {string} address relative to this page */
export async function copyLink(address) {
  const link = new URL(address, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    if (!copyBySelecting(link)) return void prompt(gettext("Copy this link:"), link);
  }
  toast(gettext("Link copied"));
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = /** @type {HTMLInputElement} */ (h("input.unseen", { value: text, readonly: "" }));
  // Beside the focus, so that the page does not scroll to it.
  (focused?.closest("body *") ?? byId("toasts")).after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}
