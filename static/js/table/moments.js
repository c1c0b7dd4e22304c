/** Marking what has just happened: a banner for the eye, a sentence for a screen reader. */

import { byId, setText } from "../lib/dom.js";
import { pointsText } from "../lib/pieces.js";
import { isMe, isMine, mover, view } from "./view.js";

/** @import { GameEvent } from "../types.js" */

let bannerTimer = 0;

/** @param {string} text @param {string} kind */
export function showBanner(text, kind, ms = 1400) {
  setText("banner", text);
  byId("banner").dataset.kind = kind;
  clearTimeout(bannerTimer);
  bannerTimer = setTimeout(() => setText("banner", ""), ms);
}

/** @param {GameEvent[]} events */
export function announce(events) {
  if (!events.length) return;
  const myTurnBegins = isMine(mover()) && !view.table.turn?.dice.length;
  const turn = isMe(mover()) ? "Your turn." : `${mover()?.name}’s turn.`;
  setText("announcer", [...events.map(sentence), myTurnBegins ? turn : ""].join(" "));
}

/** @param {GameEvent} event */
function sentence({ type, seat, dice = [], points = 0 }) {
  const name = seat === null ? "Nobody" : view.table.seats[seat]?.name;
  /** @type {Record<string, string>} */
  const sentences = {
    started: `The game begins with ${name}.`,
    kept: `${name} keeps ${dice.join(", ")} for ${pointsText(points)}.`,
    rolled: `${name} rolls ${dice.join(", ")}.`,
    banked: `${name} banks ${pointsText(points)}.`,
    farkel: "Farkel!",
    penalty: `That costs ${pointsText(points)}.`,
    last_round: "Last round!",
    joined: `${name} joins the game.`,
    resigned: `${name} resigns.`,
    ended: seat === null ? "The game is over, with no winner." : `${name} wins.`,
  };
  return sentences[type] ?? "";
}
