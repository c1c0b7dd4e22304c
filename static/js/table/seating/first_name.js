/** A guest who has played without a name is asked for one before anyone else would read it. */

import { openDialog } from "../../lib/dialogs.js";
import { byId } from "../../lib/dom.js";
import { opening, view } from "../state/view.js";

/** Passing on the table's link or its result, letting someone in, and reacting. */
const NEEDS_A_NAME = "[data-needs-name], #question .primary, [data-reaction]";

if (opening.nameless) {
  document.addEventListener("click", askFirst, true);
  if (byId("first-name-problem").textContent) ask(location.hash);
}

// Back where they were, since a link can be copied only by a tap.
if (location.hash === "#in-menu" && !opening.nameless) {
  history.replaceState(null, "", location.pathname);
  openDialog("menu");
}

/** @param {MouseEvent} event */
function askFirst(event) {
  const control = /** @type {Element} */ (event.target).closest(NEEDS_A_NAME);
  if (!control) return;
  event.stopPropagation();
  ask(control.closest("#menu") ? "#in-menu" : "");
}

/** @param {string} back the fragment to return to */
function ask(back) {
  byId("first-name-form").setAttribute("action", `/t/${view.table.code}${back}`);
  openDialog("first-name");
}
