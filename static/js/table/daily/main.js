/** At a daily table: once the last turn has sunk in, its player goes on to the day's result. */

import { byId } from "../../lib/dom.js";
import { isOver, onUpdate, update, view } from "../state/view.js";

let leaving = false;

onUpdate(() => {
  if (leaving || !isOver(view.table) || view.farkel) return;
  leaving = true;
  location.replace(byId("daily-game").getAttribute("href") ?? "");
});

update();
