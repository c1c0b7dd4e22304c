/** Queues the states that arrive and animates them in order, so every keep and farkel is seen. */

import { TUMBLE_MS, tumble } from "../../game/large_dice.js";
import { positionsOf } from "../../game/turns.js";
import { byId } from "../../lib/dom.js";
import { playRoll, playTune } from "../../lib/sounds.js";
import { gettext } from "../../lib/text.js";
import { announce, showBanner } from "../frame/announcements.js";
import { feel } from "../frame/moments.js";
import { lastRoundCall } from "../play/lines.js";
import { handlers } from "./server.js";
import { isMine, isStillIn, mover, update, view } from "./view.js";

/** @import { GameEvent, Table } from "../../types.js" */
/** @typedef {{table: Table, events: GameEvent[], skipped?: boolean}} State */

const KEEP_MS = 600;
const FARKEL_MS = 1700;
const BIG_TURN = 500;
/** With more than this many states queued, the page skips to the newest. */
const MOST_QUEUED = 2;

/** @type {State[]} */
const queue = [];
let showing = false;
let fetching = false;
let cutShort = () => {};
let landingTimer = 0;

/** Whether it has several moves, as when bots are hurried. @param {State} state */
const isSkipped = ({ events }) =>
  events.filter(({ type, by }) => by === "bot" && ["rolled", "banked"].includes(type)).length > 1;

const mustHurry = () => document.hidden || queue.length > MOST_QUEUED;

/** @param {State} state */
handlers.state = (state) => {
  // Versions go back only when a backup is restored, and then all that this page holds is wrong.
  if (state.table.version < view.newest.version) return location.reload();
  addEvents(state.events);
  const standIn = state.events.some(({ by }) => by === "stand_in");
  if (document.hidden || standIn || view.events.length < state.table.event_count)
    view.missedUntil = state.table.event_count;
  update({ newest: state.table, receivedAt: performance.now() });
  void fillGap();
  queue.push({ ...state, skipped: view.skipping || isSkipped(state) });
  if (mustHurry()) cutShort();
  void showQueued();
};

/**
 * After an outage the server sends the same version again, with its countdowns corrected.
 * @param {{table: Table}} message
 */
handlers.clocks = ({ table }) => {
  if (table.version !== view.newest.version) return;
  update({ newest: table, receivedAt: performance.now() });
};

/** @param {GameEvent[]} events */
function addEvents(events) {
  for (const event of events) if (event.n === view.events.length) view.events.push(event);
}

/** Fetch the events that happened while this page was not listening. */
async function fillGap() {
  if (fetching || view.events.length >= view.newest.event_count) return;
  fetching = true;
  try {
    const url = `/api/tables/${view.table.code}/record?from=${view.events.length}`;
    addEvents((await (await fetch(url)).json()).events);
    update();
  } catch {
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
  fetching = false;
  void fillGap();
}

async function showQueued() {
  if (showing) return;
  showing = true;
  for (let state = queue.shift(); state; state = queue.shift()) await show(state);
  showing = false;
}

/** @param {State} state */
async function show({ table, events, skipped }) {
  const before = view.table.turn;
  const find = (/** @type {string} */ type) => events.find((event) => event.type === type);
  // Over days, a stand-in's whole turn comes at once. Only its last roll lies on the table.
  const wholeTurn = table.turn_days && events.some(({ by }) => by === "stand_in");
  const [kept, rolled] = wholeTurn || skipped ? [] : [find("kept"), find("rolled")];

  // A bot keeps and rolls in one step, so show its choice first.
  const picks = before && kept?.dice ? positionsOf(kept.dice, before.dice, view.picks) : [];
  if (picks.some((position) => !view.picks.includes(position))) {
    update({ picks });
    await pause(KEEP_MS);
  }

  // A score pad has no dice to pause on.
  const pauses = !table.sheet && !skipped && view.events.length >= table.event_count;
  const farkel = pauses && find("farkel");
  const sameRoll = !rolled && isSameRoll(view.table, table);
  if (rolled && !mustHurry()) {
    view.landing = true;
    clearTimeout(landingTimer);
    landingTimer = setTimeout(() => update({ landing: false }), TUMBLE_MS);
  }
  update({ table, picks: sameRoll ? view.picks : [], farkel: farkel ? "landing" : null });
  const hot = kept && rolled && kept.dice?.length === before?.dice.length;
  if (hot) showBanner(gettext("Hot dice!"), "hot");
  if (!mustHurry()) {
    if (rolled) tumble(byId("dice"));
    if (rolled) playRoll(rolled.dice?.length ?? 0);
    if (hot) feel("hot", isMine(table.seats[kept.seat ?? 0]));
    else if (find("banked")) playTune("bank");
    if (table.sheet && find("farkel")) playTune("farkel");
  }
  if (farkel) {
    await pause(TUMBLE_MS);
    update({ farkel: "shown" });
    showBanner(gettext("Farkel!"), "farkel", FARKEL_MS);
    if (!mustHurry()) soundFarkel(farkel);
    await pause(FARKEL_MS);
    update({ farkel: null });
  }
  const round = table.turn && table.turn.round !== before?.round ? table.turn.round : null;
  const lastOfSeveral = round === table.rules.rounds && round > 1;
  const last = find("last_round") || lastOfSeveral;
  if (last) showBanner(lastRoundCall(), "last", 2500);
  announce(skipped ? events.filter(isOutcome) : events, round);
  if (mustHurry()) return;
  if (find("ended") && table.winner !== null) feel("win", isMine(table.seats[table.winner]));
  else if (last) feel("last", isStillIn());
  else if (isMine(mover()) && table.turn?.seat !== before?.seat) playTune("turn", 0.3);
}

/** @param {GameEvent} farkel */
function soundFarkel({ seat, points = 0 }) {
  if (points >= BIG_TURN) feel("disaster", isMine(view.table.seats[seat ?? 0]));
  else playTune("farkel");
}

/** @param {GameEvent} event */
const isOutcome = ({ type }) => type !== "rolled" && type !== "kept";

/** Whether the same decision is awaited in both states. @param {Table} a @param {Table} b */
export function isSameRoll(a, b) {
  const between = view.events.slice(a.event_count, b.event_count);
  const known = between.length === b.event_count - a.event_count;
  return (
    known &&
    a.turn?.seat === b.turn?.seat &&
    `${a.turn?.dice}` === `${b.turn?.dice}` &&
    between.every((e) => e.type === "resigned" || e.type === "joined")
  );
}

/** @param {number} ms @returns {Promise<void>} */
function pause(ms) {
  return new Promise((resolve) => {
    cutShort = resolve;
    if (mustHurry()) resolve();
    else setTimeout(resolve, ms);
  });
}
