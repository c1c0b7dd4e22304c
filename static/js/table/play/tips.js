/** Tips for a first game. Each shows once, when it first applies. */

import { pointsText } from "../../game/pieces.js";
import { onPress, setText, show } from "../../lib/dom.js";
import { recall, remember } from "../../lib/memory.js";
import { gettext } from "../../lib/text.js";
import { isMine, mover, onUpdate, update, view } from "../state/view.js";
import { pickedKeep, wins } from "./picking.js";

/** @import { KeepOption } from "../../types.js" */
/** @typedef {{id: string, text: string}} Tip */

const ALL = ["keep", "choose", "opening", "hot", "forced", "offer"];
/** @type {Tip | undefined} */
let showing;
/** The roll that has a row for tips, by the game's count of events. */
let rowAt = -1;

/** @param {KeepOption | undefined} keep @returns {Tip[]} */
function tipsFor(keep) {
  const { turn, paused } = view.table;
  if (!turn || !isMine(mover()) || turn.stand_in || paused) return [];
  if (turn.offer) {
    const text = gettext("Take these points and the dice that are left, or start from 0.");
    return [{ id: "offer", text }];
  }
  if (!turn.dice.length || wins(keep)) return [];
  const floor = pointsText(turn.bank_floor.points);
  const tips = {
    keep:
      !keep && gettext("Tap the bright dice to keep them. A 1 is worth 100 and a 5 is worth 50."),
    forced:
      keep?.must_roll && gettext("At this table, keeping every die means rolling them all again."),
    hot:
      keep?.dice.length === turn.dice.length &&
      !keep.must_roll &&
      gettext("Every die has scored, so you can roll them all again."),
    opening:
      keep?.can_bank === false &&
      !keep.must_roll &&
      turn.bank_floor.reason === "opening" &&
      gettext("Your first bank has to be %(points)s or more, so roll the rest.", { points: floor }),
    choose:
      keep?.can_bank &&
      gettext("Bank these points, or roll for more. If nothing scores, you lose them."),
  };
  return Object.entries(tips).flatMap(([id, text]) => (text ? [{ id, text }] : []));
}

/** @returns {string[]} */
const seen = () => recall("tips", []);

onPress("no-tips", () => {
  remember("tips", ALL);
  showing = undefined;
  rowAt = -1;
  update();
});

onUpdate(() => {
  const { turn, event_count } = view.table;
  const known = seen();
  const isNew = (/** @type {Tip} */ { id }) => !known.includes(id);
  const tips = tipsFor(pickedKeep());
  showing = tips.find(({ id }) => id === showing?.id) ?? tips.find(isNew);
  // The row comes with the roll if any pick could need it, so that no tap moves the dice.
  if (showing || [undefined, ...(turn?.keeps ?? [])].flatMap(tipsFor).some(isNew)) {
    rowAt = event_count;
  }
  if (showing && isNew(showing)) remember("tips", [...known, showing.id]);
  show("tip-row", rowAt === event_count);
  show("tip", showing);
  setText("tip-text", showing?.text ?? "");
});
