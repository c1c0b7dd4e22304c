/** The page's one state object. Change it with `update`, which redraws. */

import { turnsIn } from "../../game/turns.js";
import { dataIn } from "../../lib/dom.js";

/** @import { GameEvent, Presence, Table } from "../../types.js" */
/** @import { Status } from "../../lib/connection.js" */

const TICK_MS = 250;

/**
 * @typedef {{round: number, number: number, is_organiser: boolean, own_table: string | null,
 *   starts_in: number}} InTournament
 */

/**
 * @type {{me: string | null, table: Table, events: GameEvent[], outsider: boolean,
 *   tournament: InTournament | null,
 *   awaited: boolean, belongs: boolean, long_ago: boolean, plays_elsewhere: boolean,
 *   has_account: boolean, nameless: boolean}}
 */
export const opening = dataIn("opening-state");

export const view = {
  me: opening.me,
  /** The state being shown, which lags behind `newest` during an animation. */
  table: opening.table,
  newest: opening.table,
  /** When `newest` came, by `performance.now()`, since the device's clock may be wrong. */
  receivedAt: performance.now(),
  events: opening.events,
  /** This page showed none of the events just before this one as they happened. */
  missedUntil: opening.table.event_count,
  /** A score pad has something in hand, so it stays on show even if the game is over. */
  padInUse: false,
  /** Positions of the dice that the mover has picked. @type {number[]} */
  picks: [],
  /** The farkel that the table is pausing on. @type {"landing" | "shown" | null} */
  farkel: null,
  /** A move has been sent, and its result is not on the table yet. */
  moving: false,
  /** The dice are in the air. */
  landing: false,
  /** This page has asked the bots to hurry, and has had no answer yet. */
  skipping: false,
  /** @type {Status | "connecting"} */
  connection: "connecting",
  /** @type {(Presence & {at: number}) | null} */
  presence: null,
};

/** @type {(() => void)[]} */
const painters = [];

/** @param {() => void} paint called after every change */
export const onUpdate = (paint) => void painters.push(paint);

/** As `onUpdate`, and also on a timer, for countdowns. @param {() => void} paint */
export function onTick(paint) {
  onUpdate(paint);
  setInterval(paint, TICK_MS);
}

/** @param {Partial<typeof view>} [changes] */
export function update(changes) {
  Object.assign(view, changes);
  for (const paint of painters) paint();
}

/** @param {Table} table */
export const isOver = ({ status }) => status === "finished" || status === "abandoned";

export const isOverDays = () => view.table.turn_days !== null;

/** @param {Table} [table] */
export const mover = (table = view.table) => (table.turn ? table.seats[table.turn.seat] : null);

/** @param {{player: string | null} | null | undefined} seat */
export const isMine = (seat) => view.me !== null && seat?.player === view.me;

export const mySeats = () => view.table.seats.filter(isMine);

export const mySeat = () => view.table.seats.find(isMine);

/** At a score pad anyone with a seat may, and so may its tournament's organiser. */
export const keepsScore = () =>
  Boolean(view.table.sheet && (mySeat() || opening.tournament?.is_organiser));

/** Whether this page may alter a score pad's sheet. @param {Table} table */
export const mayCorrect = ({ status, rematch, final }) =>
  keepsScore() && status !== "abandoned" && !rematch && !final;

export const isStillIn = () => mySeats().some(({ resigned }) => !resigned);

/** Whether "you" means this seat: on a shared device, each is called by name. */
export const isMe = (/** @type {{player: string | null} | null | undefined} */ seat) =>
  isMine(seat) && mySeats().length === 1;

/** @param {number} moment by `performance.now()` */
export const secondsSince = (moment) => (performance.now() - moment) / 1000;

/** The host's own seat, or else the first on their device. */
export function hostSeat() {
  const held = view.table.seats.filter(({ player }) => player && player === view.table.host);
  return held.find((seat) => !seat.local) ?? held.at(0);
}

export const iAmHost = () => view.me !== null && view.table.host === view.me;

/** Whether this page may pick dice and move just now. */
export const myMove = () => isMine(mover()) && !view.farkel && !view.moving && !view.table.paused;

/** @param {{player: string | null}} seat */
export const isOffline = ({ player }) => Boolean(player && player in (view.presence?.gone ?? {}));

/** @param {{seat: number}} seat */
export const wasDropped = ({ seat }) =>
  view.events.some((e) => e.type === "resigned" && e.seat === seat && e.by === "host");

/** Up to the state being shown. Of a score pad's, those that stand. */
export const shownEvents = () => view.table.sheet ?? view.events.slice(0, view.table.event_count);

export const shownTurns = () => turnsIn(shownEvents());
