/** Takes a player to their table, once, so that they can come back to look at the standings. */

import { isAnyOpen } from "./dialogs.js";
import { hasRealDice, myGame, myRow, onUpdate, view } from "./state.js";
import { hasVisited, noteVisit } from "./visits.js";

function go() {
  const code = myGame();
  // With real dice they must first read where to sit.
  if (!code || hasRealDice() || myRow()?.state !== "in") return;
  // Arriving from a hidden tab would cancel the push that calls them back.
  if (document.visibilityState !== "visible" || isAnyOpen()) return;
  if (hasVisited(view.tournament.code, code)) return;
  noteVisit(view.tournament.code, code);
  location.assign(`/t/${code}`);
}

onUpdate(go);
document.addEventListener("visibilitychange", go);
document.addEventListener("close", go, true);
