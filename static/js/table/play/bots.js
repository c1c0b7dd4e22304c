/** Skipping the bots' turns, by a tap or every time, and telling what they did. */

import { pointsText } from "../../game/pieces.js";
import { byId, checkbox, onPress, setText, show } from "../../lib/dom.js";
import { recall, remember } from "../../lib/memory.js";
import { isolated } from "../../lib/names.js";
import { gettext } from "../../lib/text.js";
import { socket } from "../state/server.js";
import { isMine, onUpdate, shownTurns, update, view } from "../state/view.js";

/** @import { PlayedTurn } from "../../game/turns.js" */

/** Time to see one's own bank go in. */
const BEFORE_SKIPPING_MS = 600;

const fast = checkbox("fast-bots", recall("fast-bots", false), setFast);
let timer = 0;

/** @param {boolean} on */
function setFast(on) {
  fast.checked = on;
  remember("fast-bots", on);
  update();
}

function mayHurry() {
  const { turn, seats, paused } = view.table;
  return Boolean(turn && turn.hurried_by !== null && isMine(seats[turn.hurried_by]) && !paused);
}

export const offersSkip = () => mayHurry() && !fast.checked && !view.farkel;

async function skip() {
  if (view.skipping || !mayHurry()) return;
  update({ skipping: true });
  // A refusal means only that the table has moved on.
  await socket.command("hurry");
  update({ skipping: false });
}

onPress("skip", skip);
onPress("skip-always", () => setFast(true));

/** The version at which this page last skipped by itself. */
let skippedAt = -1;

onUpdate(() => {
  const { seats, version } = view.table;
  show(
    "fast-bots-choice",
    seats.some(({ bot }) => bot) && seats.some(isMine) && view.table.status === "playing",
  );
  if (fast.checked && mayHurry() && !timer && !view.skipping && skippedAt !== version) {
    timer = setTimeout(() => {
      [timer, skippedAt] = [0, view.table.version];
      void skip();
    }, BEFORE_SKIPPING_MS);
  }
  setText("alone", fast.checked && mayHurry() ? gettext("Fast bots") : "");
  // The caption has room for only the last turn.
  const turns = turnsOfBots();
  byId("felt").classList.toggle("after-bots", turns.length > 1);
  show("bots-played", turns.length > 1);
  setText("bots-played", turns.length > 1 ? turns.map(outcomeText).join(" · ") : "");
});

/** Those since a person's, until the next person rolls. */
function turnsOfBots() {
  const { turn, seats, event_count } = view.table;
  const between = turn && !turn.dice.length && !seats[turn.seat].bot && !view.farkel;
  if (!between || view.events.length < event_count || view.table.turn_days) return [];
  const turns = shownTurns();
  return turns.slice(turns.findLastIndex(({ seat }) => !seats[seat].bot) + 1);
}

/** @param {PlayedTurn} turn */
export function outcomeText({ seat, outcome, points }) {
  const values = { name: isolated(view.table.seats[seat].name), points: pointsText(points) };
  if (outcome === "banked") return gettext("%(name)s banked %(points)s", values);
  return outcome === "farkel"
    ? gettext("%(name)s farkelled", values)
    : gettext("%(name)s resigned", values);
}
