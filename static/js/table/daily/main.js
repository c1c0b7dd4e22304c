/** At a daily table: once the last turn has sunk in, its player goes on to the day's result. */

import { dataIn } from "../../lib/dom.js";
import { isOver, onUpdate, update, view } from "../state/view.js";

/** @type {{result_page: string}} */
const { result_page } = dataIn("opening-state");
let leaving = false;

onUpdate(() => {
  if (leaving || !isOver(view.table) || view.farkel) return;
  leaving = true;
  location.replace(result_page);
});

update();
