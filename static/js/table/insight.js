/** What the solver says: win chances for watchers, and the coach's hints for the mover. */

import { all, byId, onPress, redraw, setText, show } from "../lib/dom.js";
import { gettext, percentText } from "../lib/text.js";
import { positionsOf } from "../lib/turns.js";
import { pick } from "./picking.js";
import { handlers, sendOnce } from "./server.js";
import { isMine, mover, myMove, mySeats, onUpdate, update, view } from "./view.js";

/** @typedef {{version: number, by_seat: number[], exact: boolean}} Chances */

/** Those ahead of the table wait, or they would give away a roll in mid-air. @type {Chances[]} */
let ahead = [];
/** @type {Chances | undefined} */
let chances;
let hint = { version: -1, reason: "" };

/** @param {Chances} message */
handlers.chances = (message) => {
  ahead.push(message);
  update();
};

/** @param {{version: number, reason: string, best: {keep: number[]}}} message */
handlers.hint = (message) => {
  hint = message;
  if (message.version !== view.table.version || !myMove()) return;
  pick(positionsOf(message.best.keep, view.table.turn?.dice ?? [], view.picks));
};

onPress("hint-ok", () => {
  hint = { version: -1, reason: "" };
  update();
});
onPress("hint", () => sendOnce("hint", { version: view.table.version }));

onUpdate(() => {
  const { coach, turn, version, paused } = view.table;
  show("hint", coach && isMine(mover()) && turn?.dice.length && !turn.stand_in && !paused);
  show("hint-reason", hint.version === version && !view.moving);
  setText("hint-text", hint.reason);
  drawChances();
});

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
    const text = chance === undefined ? "" : percent(chance);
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

/** Never a certainty, while dice are still to be rolled. @param {number} chance */
function percent(chance) {
  if (chance < 0.005) return `<${percentText(1)}`;
  return chance >= 0.995 ? `>${percentText(99)}` : percentText(chance * 100);
}
