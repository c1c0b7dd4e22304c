/** The coach's hint: it picks the best dice, or marks the better answer to an offer, and says why. */

import { positionsOf } from "../../game/turns.js";
import { byId, onPress, setText, show } from "../../lib/dom.js";
import { handlers, sendOnce } from "../state/server.js";
import { isMine, mover, myMove, onUpdate, update, view } from "../state/view.js";
import { pick, pickedKeep } from "./picking.js";

/** @import { Move } from "../../types.js" */
/** @typedef {{version: number, reason: string, best?: Move}} Hint */

/** @type {Hint} */
const NO_HINT = { version: -1, reason: "" };
let hint = NO_HINT;

/** @param {Required<Hint>} message */
handlers.hint = (message) => {
  hint = message;
  if (message.version !== view.table.version || !myMove()) return;
  pick(positionsOf(message.best.keep, view.table.turn?.dice ?? [], view.picks));
};

onPress("hint-ok", () => {
  hint = NO_HINT;
  update();
});
onPress("hint", () => {
  const { version } = view.table;
  const keep = pickedKeep()?.dice ?? [];
  // The hint on show picked these itself, and asking again would lose what it compares them with.
  if (hint.version === version && `${keep}` === `${hint.best?.keep}`) return;
  void sendOnce("hint", { version, keep });
});

onUpdate(() => {
  const { coach, turn, version, paused } = view.table;
  const hasChoice = turn && (turn.dice.length || turn.offer);
  show("hint", coach && isMine(mover()) && hasChoice && !turn.stand_in && !paused);
  const advised = hint.version === version && (hint.best?.piggyback ? "take" : "afresh");
  for (const id of ["afresh", "take"]) byId(id).classList.toggle("advised", id === advised);
  show("hint-reason", hint.version === version && !view.moving);
  setText("hint-text", hint.reason);
});
