import { all, byId, setText } from "../lib/dom.js";

const dialogs = /** @type {HTMLDialogElement[]} */ (all("dialog"));

for (const dialog of dialogs) {
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || /** @type {Element} */ (target).closest("[data-close]"))
      dialog.close();
  });
}

export const isAnyOpen = () => dialogs.some(({ open }) => open);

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
 * Ask before something that cannot be undone.
 * @param {string} question @param {string} note @param {string} yes @returns {Promise<boolean>}
 */
export function confirmed(question, note, yes) {
  setText("confirm-question", question);
  setText("confirm-note", note);
  setText("confirm-yes", yes);
  const box = openDialog("confirm");
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true });
  });
}
