/** Takes a player to their table, once, so that they can come back to look at the standings. */

import { recallInTab, rememberInTab } from "../lib/memory.js";
import { isAnyOpen } from "./dialogs.js";
import { hasRealDice, myGame, myRow, onUpdate, view } from "./state.js";

const key = `taken_to.${view.tournament.code}`;

function go() {
  const code = myGame();
  // With real dice they must first read where to sit.
  if (!code || hasRealDice() || myRow()?.state !== "in") return;
  // Arriving from a hidden tab would cancel the push that calls them back.
  if (document.visibilityState !== "visible" || isAnyOpen()) return;
  const hasBeen = recallInTab(key, "") === code || document.referrer.includes(`/t/${code}`);
  rememberInTab(key, code);
  if (!hasBeen) location.assign(`/t/${code}`);
}

onUpdate(go);
document.addEventListener("visibilitychange", go);
document.addEventListener("close", go, true);
