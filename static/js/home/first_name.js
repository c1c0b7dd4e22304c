/** A quick match is the one way to play from the home page that needs a name at once. */

import { openDialog } from "../lib/dialogs.js";
import { byId, inputById } from "../lib/dom.js";

function ask() {
  inputById("players-chosen").value = inputById("players").value;
  openDialog("first-name");
}

byId("play").addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
// The name was refused, or the button was pressed before this script had come.
if (byId("first-name-problem").textContent) ask();
