/** Each seat's chance to win, for watchers. */

import { all, byId, redraw, setText, show } from "../lib/dom.js";
import { chanceText } from "../lib/pieces.js";
import { gettext } from "../lib/text.js";
import { handlers } from "./server.js";
import { mySeats, onUpdate, update, view } from "./view.js";
// Imported for the order alone: the cards have to be drawn before they are written on.
import "./seats.js";

/** @typedef {{version: number, by_seat: number[], exact: boolean}} Chances */

/** Those ahead of the table wait, or they would give away a roll in mid-air. @type {Chances[]} */
let ahead = [];
/** @type {Chances | undefined} */
let chances;

/** @param {Chances} message */
handlers.chances = (message) => {
  ahead.push(message);
  update();
};

onUpdate(drawChances);

function drawChances() {
  const { version, seats, quick } = view.table;
  if (view.farkel !== "landing") {
    chances = ahead.findLast((each) => each.version <= version) ?? chances;
    ahead = ahead.filter((each) => each.version > version);
  }
  const shown = mySeats().length ? undefined : chances;
  show("chances-note", !mySeats().length);
  setText("chances-note", shown ? chancesNote(shown.exact, quick) : "");
  all(".chance", byId("seats")).forEach((element, number) => {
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
      ? gettext("%(sign)s is the chance to win as the turn began", values)
      : gettext("%(sign)s is the estimated chance to win as the turn began", values);
  }
  return exact
    ? gettext("%(sign)s is the chance to win", values)
    : gettext("%(sign)s is the estimated chance to win", values);
}
