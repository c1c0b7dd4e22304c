/** A quick match is the one way to play from the home page that needs a name at once. */

import { byId, inputById } from "../lib/dom.js";
import { closeOnDemand } from "../lib/modal.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("first-name"));

function ask() {
  inputById("players-chosen").value = inputById("players").value;
  dialog.showModal();
  byId("id_name").focus();
}

closeOnDemand(dialog);
byId("play").addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
// The name was refused, or the button was pressed before this script had come.
if ("asked" in dialog.dataset) ask();
