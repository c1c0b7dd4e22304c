/** The game under review, and which of its moves is being looked at. */

import { turnsIn } from "../game/turns.js";
import { dataIn } from "../lib/dom.js";
import { movesIn } from "./moves.js";

/** @import { GameEvent, Seat } from "../types.js" */
/** @import { Analysis } from "./analysis.js" */

/**
 * @typedef {object} GameRecord
 * @property {string} code
 * @property {{target: number, ending: string, dice_count?: number, rounds?: number}} rules
 * @property {{seat: number, name: string, score: number, place: number | null}[]} seats
 * @property {string} commitment
 * @property {string[]} seeds
 * @property {number | null} first
 * @property {string} secret null while it is sealed, but then the page offers no check
 * @property {(GameEvent & {seats?: number})[]} events
 */

/**
 * @type {{record: GameRecord, players: Seat[], mine: number[], subject: number,
 *   in_tournament: boolean}}
 */
const given = dataIn("game");

export const { record, players, mine, subject, in_tournament: inTournament } = given;
export const seatIds = players.map(({ id }) => id);
export const moves = movesIn(record.events);
export const turns = turnsIn(record.events);

export const view = {
  move: 0,
  /** @type {Analysis | null} */
  analysis: null,
};

/** @type {(() => void)[]} */
const painters = [];

/** @param {() => void} paint called after every change */
export const onUpdate = (paint) => void painters.push(paint);

/** @param {Partial<typeof view>} changes */
export function update(changes) {
  Object.assign(view, changes);
  view.move = Math.max(0, Math.min(view.move, moves.length - 1));
  for (const paint of painters) paint();
}

/** The move that event number `n` belongs to. @param {number} n */
export const moveWith = (n) => moves.findLastIndex((move) => move.n <= n);

/** @param {number} move */
export const linkTo = (move) => `#move-${move}`;

/** @param {number} seat */
export const nameOf = (seat) => record.seats[seat].name;
