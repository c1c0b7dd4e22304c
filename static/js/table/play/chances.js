/** Each seat's chance to win, for watchers. */

import { chanceText } from "../../game/pieces.js";
import { redraw, setText, show } from "../../lib/dom.js";
import { gettext } from "../../lib/text.js";
import { handlers } from "../state/server.js";
import { mySeats, update, view } from "../state/view.js";

/** @typedef {{version: number, by_seat: number[], exact: boolean}} Chances */

/** Held until their version is shown, or they would reveal a roll early. @type {Chances[]} */
let ahead = [];
/** @type {Chances | undefined} */
let chances;

/** @param {Chances} message */
handlers.chances = (message) => {
  ahead.push(message);
  update();
};

/** @param {HTMLElement[]} labels one on each seat's card */
export function drawChances(labels) {
  const { version, seats, quick, sheet, tournament } = view.table;
  if (view.farkel !== "landing") {
    chances = ahead.findLast((each) => each.version <= version) ?? chances;
    ahead = ahead.filter((each) => each.version > version);
  }
  const wanted = !mySeats().length && !sheet && seats.length > 1;
  const shown = wanted ? chances : undefined;
  show("chances-note", wanted);
  setText("chances-note", shown ? chancesNote(shown.exact, quick || Boolean(tournament)) : "");
  labels.forEach((element, number) => {
    const chance = seats[number].resigned ? undefined : shown?.by_seat[number];
    const text = chance === undefined ? "" : chanceText(chance);
    redraw(element, text, () => [text]);
  });
}

/** @param {boolean} exact @param {boolean} delayed */
function chancesNote(exact, delayed) {
  const values = { sign: "%" };
  if (delayed) {
    return exact
      ? gettext("%(sign)s is the win chance as the turn began", values)
      : gettext("%(sign)s: estimated chance as the turn began", values);
  }
  return exact
    ? gettext("%(sign)s is the chance to win", values)
    : gettext("%(sign)s is the estimated chance to win", values);
}
