/** Takes a player to their table, once, so that they can come back to look at the standings. */

import { callBack } from "../lib/attention.js";
import { isAnyDialogOpen } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/text.js";
import { hasRealDice, myGame, myRow, onUpdate, tableNumber, view } from "./state.js";
import { hasVisited, noteVisit } from "./visits.js";

let announced = "";

/** This page shows no call to the table, so its own words have to be noticed. */
function announce() {
  const code = myGame();
  if (!code || code === announced || hasVisited(view.tournament.code, code)) return;
  announced = code;
  const values = { round: view.tournament.round, number: tableNumber(code) };
  callBack(gettext("Round %(round)s: go to table %(number)s", values));
  byId("me-in").scrollIntoView({ block: "nearest" });
}

function go() {
  const code = myGame();
  // With real dice they must first read where to sit.
  if (!code || hasRealDice() || myRow()?.state !== "in") return;
  // Arriving from a hidden tab would cancel the push that calls them back.
  if (document.visibilityState !== "visible" || isAnyDialogOpen()) return;
  if (hasVisited(view.tournament.code, code)) return;
  noteVisit(view.tournament.code, code);
  location.assign(`/t/${code}`);
}

onUpdate(announce);
onUpdate(go);
document.addEventListener("visibilitychange", go);
document.addEventListener("close", go, true);
