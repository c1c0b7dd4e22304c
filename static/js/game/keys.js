/** Playing by keyboard, at the table and in practice. The page includes table/keys.html. */

import { openDialog } from "../lib/dialogs.js";
import { checkbox } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";

/** The first of these buttons that is on show. @param {string[]} ids */
export function pressShown(...ids) {
  ids
    .map((id) => document.getElementById(id))
    .find((button) => button?.offsetParent)
    ?.click();
}

/**
 * @param {{onDie?: (position: number) => void, letters?: Record<string, () => void>,
 *   applies?: () => boolean}} page what it adds to the keys for the moves' buttons
 */
export function playByKeys({ onDie, letters, applies = () => true } = {}) {
  /** @type {Record<string, () => void>} */
  const actions = {
    r: () => pressShown("afresh", "roll"),
    t: () => pressShown("take"),
    b: () => pressShown("bank"),
    "?": () => openDialog("keys"),
    ...letters,
  };

  // Speech input types letters by accident, so single keys have to be possible to switch off.
  const switchedOn = checkbox("keys-on", recall("keys", true), (on) => remember("keys", on));

  document.addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).closest("input, select, textarea");
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (typing || chord || event.repeat || !switchedOn.checked) return;
    if (!applies() || document.querySelector("dialog[open]")) return;
    // The key's place counts too, for layouts with no Latin letters or with digits behind Shift.
    const place = event.code.match(/^(?:Digit|Numpad|Key)(\w)$/)?.[1].toLowerCase() ?? "";
    const key = /^[a-z?]$/i.test(event.key) ? event.key.toLowerCase() : place;
    if (/[1-6]/.test(key)) onDie?.(Number(key) - 1);
    else if (key in actions) actions[key]();
    else return;
    event.preventDefault();
  });
}
