/** Passing something on: by the device's share sheet, or else by the clipboard. */

import { copyLink, copyText } from "./clipboard.js";

/**
 * Call it straight from a tap, or the browser refuses both ways.
 * @param {{text?: string, url: string}} shared the address may be relative to this page
 */
export async function share({ text, url }) {
  const link = new URL(url, location.href).href;
  if ("share" in navigator) {
    try {
      return await navigator.share({ text, url: link });
    } catch (error) {
      // The sheet was closed, or is still open from the first of two taps.
      if (["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name)) return;
    }
  }
  await (text ? copyText(`${text}\n${link}`) : copyLink(link));
}
