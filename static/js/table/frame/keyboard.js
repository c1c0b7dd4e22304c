/** Playing by keyboard. */

import { openDialog } from "../../lib/dialogs.js";
import { byId, checkbox } from "../../lib/dom.js";
import { recall, remember } from "../../lib/memory.js";
import { shortcuts, tapDie, tapKeep } from "../play/picking.js";
import { view } from "../state/view.js";

/** @param {string} id */
function press(id) {
  if (byId(id).offsetParent) byId(id).click();
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  r: () => press(byId("offer").hidden ? "roll" : "afresh"),
  t: () => press("take"),
  b: () => press("bank"),
  s: () => press("skip"),
  h: () => press("hint"),
  a: () => shortcuts().slice(0, 1).forEach(tapKeep),
  "?": () => openDialog("keys"),
};

// Speech input types letters by accident, so single keys have to be possible to switch off.
const switchedOn = checkbox("keys-on", recall("keys", true), (on) => remember("keys", on));

document.addEventListener("keydown", (event) => {
  const typing = /** @type {Element} */ (event.target).closest("input, select, textarea");
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || chord || event.repeat || !switchedOn.checked) return;
  if (view.table.sheet || document.querySelector("dialog[open]")) return;
  // The key's place counts too, for layouts with no Latin letters or with digits behind Shift.
  const place = event.code.match(/^(?:Digit|Numpad|Key)(\w)$/)?.[1].toLowerCase() ?? "";
  const key = /^[a-z?]$/i.test(event.key) ? event.key.toLowerCase() : place;
  if (/[1-6]/.test(key)) tapDie(Number(key) - 1);
  else if (key in ACTIONS) ACTIONS[key]();
  else return;
  event.preventDefault();
});
