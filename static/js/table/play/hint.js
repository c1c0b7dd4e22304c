/** The coach's hint: it picks the best dice, or marks the better answer to an offer, and says why. */

import { positionsOf } from "../../game/turns.js";
import { byId, onPress, setText, show } from "../../lib/dom.js";
import { handlers, sendOnce } from "../state/server.js";
import { isMine, mover, myMove, onUpdate, update, view } from "../state/view.js";
import { pick, pickedKeep } from "./picking.js";

/** @import { Move } from "../../types.js" */
/** @typedef {{version: number, reason: string, best?: Move}} Hint */

/** @type {Hint} */
let hint = { version: -1, reason: "" };
let putAway = false;

/** @param {Required<Hint>} message */
handlers.hint = (message) => {
  [hint, putAway] = [message, false];
  if (message.version !== view.table.version || !myMove()) return;
  pick(positionsOf(message.best.keep, view.table.turn?.dice ?? [], view.picks));
};

onPress("hint", () => {
  const { version } = view.table;
  const keep = pickedKeep()?.dice ?? [];
  // With the dice that the hint picked, there is nothing new to ask: it is put away, or back.
  if (hint.version === version && `${keep}` === `${hint.best?.keep}`) {
    putAway = !putAway;
    update();
  } else void sendOnce("hint", { version, keep });
});

onUpdate(() => {
  const { coach, turn, version, paused } = view.table;
  const hasChoice = turn && (turn.dice.length || turn.offer);
  show("hint", coach && isMine(mover()) && hasChoice && !turn.stand_in && !paused);
  const advised = hint.version === version && (hint.best?.piggyback ? "take" : "afresh");
  for (const id of ["afresh", "take"]) byId(id).classList.toggle("advised", id === advised);
  const onShow = hint.version === version && !putAway && !view.moving;
  show("hint-reason", onShow);
  byId("hint").setAttribute("aria-expanded", `${onShow}`);
  setText("hint-text", hint.reason);
});
