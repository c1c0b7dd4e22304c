/** Entering the total: for the mover, or in place of one that was wrong. */

import { pointsText } from "../../game/pieces.js";
import { byId, enable, inputById, onPress, setText, show } from "../../lib/dom.js";
import { recall, recallInTab, remember, rememberInTab } from "../../lib/memory.js";
import { gettext, pgettext } from "../../lib/text.js";
import { keepsScore, mayCorrect, onUpdate, update, view } from "../state/view.js";
import { entriesOf, nameOf, seatAfter } from "./entries.js";
import { expectedEntries, held, post, undoLatest, waiting } from "./outbox.js";
import { drawTotal, inHand, problem, restore, total } from "./total.js";

/** @import { InHand } from "./total.js" */

/**
 * @typedef {object} Correction
 * @property {number} [entry] its place on the sheet, if it is there yet
 * @property {number} seat
 * @property {number} was
 * @property {() => boolean} stands whether there is still such a total to correct
 * @property {(points: number) => void} save
 */

/** @type {Correction | null} */
let correction = null;
let byDice = recall("pad-by-dice", false);
/** The turn that is being added up. Its total outlasts a correction, and a reload. */
let adding = recallInTab("pad-turn", /** @type {{turn: string, total?: InHand}} */ ({ turn: "" }));
restore(adding.total);
/** On a phone, the focus in the total brings up a keyboard, which lies over the keypad. */
const hasKeyboard = () => matchMedia("(hover: hover)").matches;

export const correcting = () => correction;

/** The seat whose turn is entered next, if the game goes on. */
export const nextSeat = () =>
  waiting().length ? seatAfter(expectedEntries()) : view.newest.turn?.seat;

/** @param {Correction} wanted */
export function correct(wanted) {
  correction = wanted;
  restore();
  update();
  byId(hasKeyboard() ? "pad-total" : "pad-headline").focus();
}

function stopCorrecting() {
  restore(correction ? adding.total : undefined);
  correction = null;
}

/** @param {number} points */
function enter(points) {
  const [done, seat] = [correction, nextSeat()];
  stopCorrecting();
  if (done) done.save(points);
  else if (seat !== undefined) post({ type: "enter", seat, points });
  if (!hasKeyboard()) byId("pad-total").blur();
}

onPress("pad-bank", () => enter(total()));
onPress("pad-farkel", () => enter(0));
onPress("pad-undo", undoLatest);
onPress("pad-undo-end", undoLatest);
onPress("pad-cancel", () => {
  stopCorrecting();
  update();
});
onPress("pad-mode", () => {
  byDice = !byDice;
  remember("pad-by-dice", byDice);
  restore({ added: total() || 0, kept: [], used: 0 });
  update();
});
byId("pad-total").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  byId(inputById("pad-total").value.trim() === "0" ? "pad-farkel" : "pad-bank").click();
});

/** A total that was meant for one turn must not be banked for another. */
function followTheSheet() {
  if (correction && !correction.stands()) stopCorrecting();
  const turn = `${view.newest.code} ${expectedEntries().length} ${nextSeat()}`;
  if (turn !== adding.turn) {
    adding = { turn };
    if (!correction) restore();
  }
  if (!correction) adding.total = inHand();
  rememberInTab("pad-turn", adding);
}

onUpdate(() => {
  followTheSheet();
  drawTotal();
  const { status, paused, sheet } = view.newest;
  const open = keepsScore() && Boolean(correction || !held());
  const usable = open && !paused;
  const begun = expectedEntries().length > 0;
  show("pad-news", correction || !held());
  show("pad-amounts", open && !byDice);
  show("pad-dice", open && byDice);
  show("pad-tools", open);
  show("pad-undo", open && !correction && begun);
  show("pad-more", open && !correction && !begun && !view.table.tournament);
  show("pad-cancel", correction);
  show("pad-paused", paused);
  show(
    "pad-after",
    status === "finished" && mayCorrect(view.newest) && entriesOf(view.newest).length,
  );
  // A resignation can't be undone, and the turn before it was no mistake.
  show("pad-undo-end", sheet?.at(-2)?.type !== "resigned");
  setText("pad-mode", byDice ? gettext("Use the keypad") : gettext("Score my dice"));
  enable("pad-undo", usable);
  enable("pad-farkel", usable);
  enable("pad-bank", usable && !problem());
  setText("pad-bank-label", bankLabel());
  const whyOff = paused ? gettext("The game is paused") : gettext("Answer above first");
  setText("pad-bank-note", usable ? problem() || bankNote() : whyOff);
  const adrift = [document.body, byId("stage")].some((home) => home === document.activeElement);
  if (usable && adrift && hasKeyboard()) byId("pad-total").focus({ preventScroll: true });
});

function bankLabel() {
  const values = { points: pointsText(total()) };
  if (problem()) return correction ? gettext("Save") : pgettext("verb", "Bank");
  return correction ? gettext("Save %(points)s", values) : gettext("Bank %(points)s", values);
}

function bankNote() {
  const { turn, seats } = view.newest;
  if (correction || waiting().length || !turn) {
    return gettext("for %(name)s", { name: nameOf(correction?.seat ?? nextSeat() ?? 0) });
  }
  const short = turn.bank_floor.points - total();
  if (short > 0) return gettext("%(points)s short", { points: pointsText(short) });
  if (turn.ceiling !== null && total() > turn.ceiling) return gettext("Past the target");
  return gettext("Makes %(score)s", { score: pointsText(seats[turn.seat].score + total()) });
}
