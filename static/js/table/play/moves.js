/** Roll and Bank, and the answers to an offer. Each says what it does or, when it is off, why. */

import { pointsText } from "../../game/pieces.js";
import { byId, enable, onPress, setText } from "../../lib/dom.js";
import { gettext, ngettext, percentText, pgettext } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { isSameRoll } from "../state/animation_queue.js";
import { socket } from "../state/server.js";
import { myMove, onUpdate, update, view } from "../state/view.js";
import { hasNoChoice, pickedKeep, wins } from "./picking.js";

/** @import { KeepOption, Turn } from "../../types.js" */

/** The state that this page's latest move was made against. */
let movedFrom = view.table;
let lastPressed = "roll";

onPress("roll", () => move("roll", "roll"));
onPress("bank", () => move("bank", "bank"));
onPress("afresh", () => move("afresh", "roll"));
onPress("take", () => move("take", "roll", { piggyback: true }));

onUpdate(() => {
  // The move's state may come before its ack, and dice that are shown must be playable at once.
  if (view.moving && !isSameRoll(movedFrom, view.table)) return update({ moving: false });
  const { turn } = view.table;
  // The next turn is already in the snapshot, but the farkel is still on the table.
  if (view.farkel) {
    for (const [id, label] of Object.entries({
      roll: pgettext("verb", "Roll"),
      bank: pgettext("verb", "Bank"),
    })) {
      setText(`${id}-label`, label);
      setText(`${id}-note`, view.farkel === "shown" ? gettext("The dice pass on") : "\u00a0");
      enable(id, false);
    }
  }
  if (!turn || view.farkel) return;
  const keep = pickedKeep();
  const dice = turn.dice.length ? keep?.next_dice : view.table.rules.dice_count;
  setText(
    "roll-label",
    dice ? ngettext("Roll %(count)s die", "Roll %(count)s dice", dice) : pgettext("verb", "Roll"),
  );
  setText("roll-note", rollNote(turn, keep));
  // Or an impatient second tap would play on from dice that nobody has seen.
  const ready = myMove() && !(view.landing && hasNoChoice());
  // From the target itself, any roll would be a farkel.
  enable("roll", ready && dice && !wins(keep));
  setText(
    "bank-label",
    keep?.can_bank
      ? gettext("Bank %(points)s", { points: pointsText(turn.points + keep.points) })
      : pgettext("verb", "Bank"),
  );
  setText("bank-note", bankNote(turn, keep));
  enable("bank", ready && keep?.can_bank);
  byId("bank").classList.toggle("advised", wins(keep));
  drawOffer(turn);
  if (view.moving && view.connection !== "live") {
    setText(`${lastPressed}-note`, gettext("Waiting to send…"));
  }
});

/** @param {Turn} turn */
function drawOffer({ offer }) {
  if (!offer) return;
  const hand = view.table.rules.dice_count;
  setText("afresh-note", ngettext("with %(count)s die", "with %(count)s dice", hand));
  setText("take-label", gettext("Take %(points)s", { points: pointsText(offer.points) }));
  setText("take-note", ngettext("and roll %(count)s die", "and roll %(count)s dice", offer.dice));
  for (const id of ["afresh", "take"]) enable(id, myMove());
}

/** @param {Turn} turn @param {KeepOption | undefined} keep */
function rollNote(turn, keep) {
  if (wins(keep)) return gettext("You’re on the target");
  if (keep) return gettext("%(percent)s farkel risk", { percent: percentText(keep.risk * 100) });
  return turn.dice.length ? gettext("Pick dice first") : gettext("Start your turn");
}

/** @param {Turn} turn @param {KeepOption | undefined} keep */
function bankNote(turn, keep) {
  const total = turn.points + (keep?.points ?? 0);
  if (wins(keep)) return gettext("Wins the game");
  if (keep?.must_roll) return gettext("Hot dice: roll again");
  if (keep?.can_bank && turn.to_lead && total < turn.to_lead)
    return gettext("%(points)s short of the lead", { points: pointsText(turn.to_lead - total) });
  if (keep?.can_bank)
    return gettext("Makes %(score)s", {
      score: pointsText(view.table.seats[turn.seat].score + total),
    });
  if (!turn.dice.length) return gettext("Roll first");
  const short = turn.bank_floor.points - total;
  const enoughToPick = !keep && turn.keeps.some((option) => option.can_bank);
  if (short <= 0 || enoughToPick) return gettext("Pick dice first");
  return {
    opening: gettext("%(points)s more to get on the board", { points: pointsText(short) }),
    min_bank: gettext("%(points)s more to bank", { points: pointsText(short) }),
    beat_leader: gettext("Pass %(score)s to bank", { score: pointsText(turn.to_beat ?? 0) }),
    exact: gettext("%(points)s more to win", { points: pointsText(short) }),
  }[turn.bank_floor.reason];
}

/** @param {string} pressed @param {"roll" | "bank"} type @param {{piggyback?: true}} [more] */
async function move(pressed, type, more = {}) {
  const fields = { keep: pickedKeep()?.dice ?? [], ...more };
  const from = view.table;
  let seen = from;
  movedFrom = from;
  lastPressed = pressed;
  update({ moving: true });
  let reply = await socket.command(type, { version: seen.version, ...fields });
  // Someone else's resignation or return makes a new version of the very same decision.
  while (reply.type === "error" && reply.code === "stale_version") {
    if (view.newest.version === seen.version || !isSameRoll(seen, view.newest)) break;
    seen = view.newest;
    reply = await socket.command(type, { version: seen.version, ...fields });
  }
  if (reply.type === "ack") return;
  toast(reply.message);
  if (movedFrom === from) update({ moving: false });
}
