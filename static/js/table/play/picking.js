/** Choosing dice. What is legal comes from the snapshot; the page knows no rules. */

import { afterTap, facesAt, keepAt, smallestAround } from "../../game/picks.js";
import { positionsOf } from "../../game/turns.js";
import { recall, remember } from "../../lib/memory.js";
import { handlers, socket } from "../state/server.js";
import { isMine, mover, myMove, onUpdate, update, view } from "../state/view.js";

/** @import { Keep, KeepOption } from "../../types.js" */

/** More buttons would overflow the row, which is hard to scroll with a mouse. */
const MOST_SHORTCUTS = 4;

let pickedHereAt = -1;
/** What the last tap asked for, if that would pass the target, and of which roll. */
let refused = { keep: /** @type {Keep | undefined} */ (undefined), roll: "" };

/** @param {{version: number, positions: number[]}} pick */
handlers.pick = ({ version, positions }) => {
  // The echo of this page's own taps may lag behind them.
  if (version !== view.table.version || version === pickedHereAt) return;
  const count = view.table.turn?.dice.length ?? 0;
  update({ picks: [...new Set(positions)].filter((position) => position < count) });
};

const roll = () => view.table.turn?.dice ?? [];

const keeps = () => view.table.turn?.keeps ?? [];

/** The legal keep that the picked dice make, if they do. */
export const pickedKeep = () => keepAt(roll(), keeps(), view.picks);

/** With no alternative, the keep is picked already, and stays so. */
export const hasNoChoice = () => keeps().length === 1;

/** @param {number} face */
export const canScore = (face) => keeps().some((keep) => keep.dice.includes(face));

/** Whether this face scores in some way that would pass the target. @param {number} face */
export const overshoots = (face) =>
  Boolean(smallestAround([face], view.table.turn?.overshoots ?? []));

export const refusedKeep = () => (refused.roll === thisRoll() ? refused.keep : undefined);

/** Whether it lands on a target that has to be hit exactly. @param {Keep | undefined} keep */
export function wins(keep) {
  const { turn } = view.table;
  return Boolean(turn && keep && turn.points + keep.points === turn.ceiling);
}

/** Pick or unpick a die, with whatever others it needs to stay legal. @param {number} position */
export function tapDie(position) {
  if (!myMove()) return;
  const tooMuch = overshootWith(position);
  if (tooMuch) {
    refused = { keep: tooMuch, roll: thisRoll() };
    return update();
  }
  if (!canScore(roll()[position])) return;
  pick(hasNoChoice() ? view.picks : afterTap(roll(), keeps(), view.picks, position));
}

/** What picking this die would make, if only the target forbids it. @param {number} position */
function overshootWith(position) {
  const { turn } = view.table;
  if (!turn || view.picks.includes(position)) return undefined;
  const face = turn.dice[position];
  if (!canScore(face)) return smallestAround([face], turn.overshoots);
  // A die of another face takes the place of those picked.
  const wanted = facesAt(turn.dice, [...view.picks, position]);
  const oneTooMany =
    facesAt(turn.dice, view.picks).includes(face) && !smallestAround(wanted, turn.keeps);
  return oneTooMany ? smallestAround(wanted, turn.overshoots) : undefined;
}

/** @param {KeepOption} keep */
export function tapKeep(keep) {
  if (!myMove() || hasNoChoice()) return;
  const same = `${pickedKeep()?.dice}` === `${keep.dice}`;
  pick(same ? [] : positionsOf(keep.dice, roll(), view.picks));
}

/** The keeps worth a button: the richest for each number of dice kept. */
export const shortcuts = () =>
  keeps()
    .filter((keep, i, list) => list.findIndex((k) => k.dice.length === keep.dice.length) === i)
    .slice(0, MOST_SHORTCUTS);

/** @param {number[]} picks */
export function pick(picks) {
  pickedHereAt = view.table.version;
  refused = { keep: undefined, roll: "" };
  remember("picks", { roll: thisRoll(), picks });
  update({ picks });
  tellOthers();
}

function tellOthers() {
  socket.mention({ type: "pick", version: view.table.version, positions: view.picks });
}

/** Not the version, which also goes up when someone asks to join or the host pauses. */
function thisRoll() {
  const { code, turn, event_count } = view.table;
  const rolled = view.events.findLast(({ type, n }) => type === "rolled" && n < event_count);
  return `${code} ${rolled?.n} ${turn?.dice}`;
}

// The server keeps a pick only for one version, and only while someone is connected. So the
// mover's browser keeps it too, and says it again whenever the server may have forgotten.
const stored = recall("picks", { roll: "", picks: /** @type {number[]} */ ([]) });
if (isMine(mover()) && stored.roll === thisRoll()) view.picks = stored.picks;
let toldAt = -1;

onUpdate(() => {
  const { turn } = view.table;
  if (turn && myMove() && hasNoChoice() && !turn.stand_in && !view.picks.length)
    return pick(positionsOf(turn.keeps[0].dice, turn.dice));
  const version = view.connection === "live" ? view.table.version : -1;
  if (version !== toldAt && myMove() && view.picks.length) tellOthers();
  toldAt = version;
});
