/** Asking before something that cannot be undone, while the table may change. */

import { closeDialogs, isSure } from "../../lib/dialogs.js";
import { byId, setText } from "../../lib/dom.js";
import { onUpdate, view } from "../state/view.js";

let asked = { note: () => "", status: "" };

onUpdate(() => {
  if (!byId("confirm").hasAttribute("open")) return;
  if (view.table.status === asked.status) setText("confirm-note", asked.note());
  else closeDialogs();
});

/**
 * The note keeps up with the table, and the question is withdrawn if the game starts or ends.
 * @param {string} question @param {() => string} note @param {string} yes
 */
export function confirmed(question, note, yes) {
  asked = { note, status: view.table.status };
  return isSure(question, note(), yes);
}
