/** The table's menu, and what its dialogs have in common. */

import { all, byId, onPress, setText, show } from "../lib/dom.js";
import { sendOnce } from "./server.js";
import { mySeat, onUpdate, view } from "./view.js";

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

for (const element of all("dialog")) {
  element.addEventListener("click", ({ target }) => {
    const onBackdrop = target === element;
    if (onBackdrop || /** @type {Element} */ (target).closest("[data-close]"))
      dialog(element.id).close();
  });
}

/** @param {string} question @param {string} note @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, note, yes) {
  setText("confirm-question", question);
  setText("confirm-note", note);
  setText("confirm-yes", yes);
  const box = dialog("confirm");
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true });
  });
}

onPress("open-menu", () => dialog("menu").showModal());
onPress("resign", async () => {
  dialog("menu").close();
  const note = "You’ll be out of this game for good, but you can stay and watch.";
  if (await confirmed("Resign?", note, "Resign")) await sendOnce("resign");
});

onUpdate(() => show("resign", view.table.status === "playing" && mySeat()?.resigned === false));
