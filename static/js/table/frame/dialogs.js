/** What the table's dialogs have in common. */

import { all, byId, onPress, setText } from "../../lib/dom.js";
import { closeOnDemand } from "../../lib/modal.js";
import { onUpdate, view } from "../state/view.js";

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

for (const { id } of all("dialog")) closeOnDemand(dialog(id));

for (const element of all("[data-dialog]")) {
  onPress(element, () => openDialog(element.dataset.dialog ?? ""));
}

export function closeDialogs() {
  for (const element of all("dialog[open]")) dialog(element.id).close();
}

/** One at a time: it replaces any that is open. @param {string} id */
export function openDialog(id) {
  closeDialogs();
  dialog(id).showModal();
}

let asked = { note: () => "", status: "" };

onUpdate(() => {
  if (!dialog("confirm").open) return;
  if (view.table.status === asked.status) setText("confirm-note", asked.note());
  else closeDialogs();
});

/**
 * Ask before something that cannot be undone. The note keeps up with the table, which may change
 * while the player thinks, and the question is withdrawn if the game starts or ends.
 * @param {string} question @param {() => string} note @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, note, yes) {
  const [box, { status }] = [dialog("confirm"), view.table];
  setText("confirm-question", question);
  setText("confirm-note", note());
  setText("confirm-yes", yes);
  box.returnValue = "";
  openDialog("confirm");
  asked = { note, status };
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true });
  });
}
