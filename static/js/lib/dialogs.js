/** A page's dialogs: one is open at a time, and a tap outside it closes it. */

import { all, byId, onPress, setText } from "./dom.js";

const dialogs = /** @type {HTMLDialogElement[]} */ (all("dialog"));

for (const dialog of dialogs) {
  dialog.addEventListener("click", ({ target }) => {
    const onBackdrop = target === dialog;
    if (onBackdrop || /** @type {Element} */ (target).closest("[data-close]")) dialog.close();
  });
}

for (const control of all("[data-dialog]")) {
  onPress(control, () => openDialog(control.dataset.dialog ?? ""));
}

export const isAnyDialogOpen = () => dialogs.some(({ open }) => open);

export function closeDialogs() {
  for (const dialog of dialogs) dialog.close();
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  dialog.showModal();
  return dialog;
}

/**
 * Ask before something that cannot be undone, in templates/table/confirm.html.
 * @param {string} question @param {string} note @param {string} yes @returns {Promise<boolean>}
 */
export function isSure(question, note, yes) {
  setText("confirm-question", question);
  setText("confirm-note", note);
  setText("confirm-yes", yes);
  const box = openDialog("confirm");
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true });
  });
}
