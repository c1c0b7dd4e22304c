/** The Roll and Bank buttons. Each says what it does or, when it is off, why. */

import { enable, onPress, setText } from "../lib/dom.js";
import { pointsText } from "../lib/pieces.js";
import { toast } from "../lib/toast.js";
import { isSameRoll } from "./director.js";
import { pickedKeep } from "./picking.js";
import { socket } from "./server.js";
import { myMove, onUpdate, update, view } from "./view.js";

/** @import { KeepOption, Turn } from "../types.js" */

/** The version that this page's last move made, while it is not yet on the table. */
let awaitedVersion = Number.POSITIVE_INFINITY;

onPress("roll", () => move("roll"));
onPress("bank", () => move("bank"));

onUpdate(() => {
  if (view.table.version >= awaitedVersion) {
    awaitedVersion = Number.POSITIVE_INFINITY;
    return update({ moving: false });
  }
  const { turn } = view.table;
  // The next turn is already in the snapshot, but the farkel is still on the table.
  if (view.farkel) {
    for (const [id, label] of Object.entries({ roll: "Roll", bank: "Bank" })) {
      setText(`${id}-label`, label);
      setText(`${id}-note`, view.farkel === "shown" ? "The dice pass on" : "\u00a0");
      enable(id, false);
    }
  }
  if (!turn || view.farkel) return;
  const keep = pickedKeep();
  const dice = turn.dice.length ? keep?.next_dice : 6;
  setText("roll-label", dice ? `Roll ${dice} ${dice === 1 ? "die" : "dice"}` : "Roll");
  setText("roll-note", rollNote(turn, keep));
  enable("roll", myMove() && dice);
  setText("bank-label", keep?.can_bank ? `Bank ${pointsText(turn.points + keep.points)}` : "Bank");
  setText("bank-note", bankNote(turn, keep));
  enable("bank", myMove() && keep?.can_bank);
});

/** @param {Turn} turn @param {KeepOption | undefined} keep */
function rollNote(turn, keep) {
  if (keep) return `${Math.round(keep.risk * 100)}% farkel risk`;
  return turn.dice.length ? "Pick dice first" : "Start your turn";
}

/** @param {Turn} turn @param {KeepOption | undefined} keep */
function bankNote(turn, keep) {
  const total = turn.points + (keep?.points ?? 0);
  if (keep?.can_bank) return `Makes ${pointsText(view.table.seats[turn.seat].score + total)}`;
  if (!turn.dice.length) return "Roll first";
  const short = turn.bank_floor.points - total;
  if (short <= 0) return "Pick dice first";
  return {
    opening: `${pointsText(short)} more to get on the board`,
    min_bank: `${pointsText(short)} more to bank`,
    beat_leader: `Pass ${pointsText(turn.to_beat ?? 0)} to bank`,
  }[turn.bank_floor.reason];
}

/** @param {"roll" | "bank"} type */
async function move(type) {
  const keep = pickedKeep()?.dice ?? [];
  let seen = view.table;
  update({ moving: true });
  let reply = await socket.command(type, { version: seen.version, keep });
  // Someone else's resignation or return makes a new version of the very same decision.
  while (reply.type === "error" && reply.code === "stale_version") {
    if (view.newest.version === seen.version || !isSameRoll(seen, view.newest)) break;
    seen = view.newest;
    reply = await socket.command(type, { version: seen.version, keep });
  }
  if (reply.type === "error") toast(reply.message);
  else awaitedVersion = reply.version;
  update({ moving: reply.type === "ack" });
}
