/** Copying a link, also on a plain-http page, which has no `navigator.clipboard`. */

import { h } from "./dom.js";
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
  const holder = document.body.appendChild(h("span.unseen", {}, text));
  getSelection()?.selectAllChildren(holder);
  const copied = document.execCommand("copy");
  holder.remove();
  return copied;
}
