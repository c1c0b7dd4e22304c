/** The clock, nudges, stand-ins, and which controls a player has at the bottom of the page. */

import { byId, onPress, setText, show } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { isolated, listText, pointsText } from "../lib/pieces.js";
import { sendOnce } from "./server.js";
import { isMine, mover, mySeat, onUpdate, shownTurns, update, view } from "./view.js";

const URGENT_SECONDS = 10;
const NUDGE_COUNTDOWN_SECONDS = 20;
const GONE_SECONDS_UNTIL_NUDGE = 120;
const TURNS_RECOUNTED = 3;

/** @param {number} moment */
const secondsSince = (moment) => (performance.now() - moment) / 1000;

onPress("come-back", () => sendOnce("back"));
onPress("nudge", () => sendOnce("nudge"));
onPress("played-for-you-ok", () => {
  remember("seen", { code: view.table.code, events: view.table.event_count });
  update();
});
onUpdate(drawPlayedForMe);
onUpdate(tick);
setInterval(tick, 250);

function tick() {
  drawClock();
  const seat = mySeat();
  const { turn } = view.table;
  const myTurn = view.farkel
    ? isMine(view.table.seats[shownTurns().at(-1)?.seat ?? -1])
    : isMine(mover());
  let controls = view.me ? "idle" : "watching";
  if (seat && !seat.resigned) {
    if (seat.away || (isMine(mover()) && turn?.stand_in)) controls = "come-back";
    else if (myTurn) controls = "moves";
    else if (canNudge()) controls = "nudge";
  }
  for (const id of ["moves", "come-back", "nudge", "idle", "watching"]) show(id, id === controls);
  setText("nudge-label", `Nudge ${isolated(mover()?.name ?? "")}`);
}

function drawClock() {
  const { turn, decision_seconds } = view.newest;
  const given = turn?.seconds_left ?? null;
  show("clock", given !== null && !view.farkel);
  if (given === null) return;
  const left = Math.max(0, given - secondsSince(view.receivedAt));
  const whole = decision_seconds ?? NUDGE_COUNTDOWN_SECONDS;
  setText("clock", `${Math.ceil(left)}`);
  byId("clock").classList.toggle("urgent", left <= URGENT_SECONDS);
  byId("clock").style.setProperty("--left", `${(100 * left) / whole}%`);
}

function canNudge() {
  const { turn } = view.newest;
  const player = mover(view.newest)?.player;
  if (!turn || !player || turn.nudge_in === null || turn.nudged || turn.stand_in) return false;
  const { presence } = view;
  const gone =
    presence && player in presence.gone ? presence.gone[player] + secondsSince(presence.at) : 0;
  return secondsSince(view.receivedAt) > turn.nudge_in || gone > GONE_SECONDS_UNTIL_NUDGE;
}

/** The turns that a stand-in has played since this player last moved or said that they knew. */
function drawPlayedForMe() {
  const seat = mySeat()?.seat;
  const seen = recall("seen", { code: "", events: 0 });
  const lastOwn = view.events.findLast((event) => event.seat === seat && event.by === "player");
  const since = Math.max(lastOwn?.n ?? 0, seen.code === view.table.code ? seen.events : 0);
  const turns = shownTurns().filter(
    (t) => t.seat === seat && t.standIn && t.outcome && t.last >= since,
  );
  show("played-for-you", turns.length && view.table.status === "playing");
  const banked = pointsText(
    turns.reduce((sum, t) => sum + (t.outcome === "banked" ? t.points : 0), 0),
  );
  const deeds = turns.map((t) =>
    t.outcome === "banked" ? `banked ${pointsText(t.points)}` : "farkelled",
  );
  const text =
    turns.length > TURNS_RECOUNTED
      ? `A stand-in played ${turns.length} turns for you and banked ${banked}. The score sheet has each.`
      : `A stand-in played for you and ${listText(deeds)}.`;
  setText("played-for-you-text", text);
}
