/** A game's events, gathered into the moves that a replay steps through. */

/** @import { GameEvent } from "../types.js" */

/**
 * One action and all that came of it. Move 0 is the start.
 * @typedef {object} Move
 * @property {number} n the number of its first event
 * @property {number | null} seat
 * @property {Record<string, GameEvent | undefined>} has its events, by type
 * @property {number[]} from the roll that it chose from
 * @property {number} points the turn's points after it
 * @property {number[]} scores after it, for each seat that has joined by then
 * @property {number[]} resigned seats, after it
 */

/** @param {(GameEvent & {seats?: number})[]} events */
export function movesIn(events) {
  /** @type {Move[]} */
  const moves = [];
  let turn = { seat: -1, dice: /** @type {number[]} */ ([]), points: 0 };
  for (const [index, event] of events.entries()) {
    const { type, n, seat, dice = [], points = 0 } = event;
    if (beginsMove(event, events[index - 1], moves.at(-1))) {
      const { scores, resigned } = moves.at(-1) ?? { scores: [], resigned: [] };
      const copies = { scores: [...scores], resigned: [...resigned] };
      moves.push({ n, seat, has: {}, from: turn.dice, points: turn.points, ...copies });
    }
    const move = moves[moves.length - 1];
    move.has[type] = event;
    if (seat === null) continue;
    if (type === "started") move.scores = Array(event.seats).fill(0);
    if (type === "joined") move.scores.push(0);
    if (type === "resigned") move.resigned.push(seat);
    if (type === "kept" || type === "piggyback") move.points += points;
    if (type === "banked") move.scores[seat] += points;
    if (type === "penalty") move.scores[seat] -= points;
    if (type === "rolled") turn = { seat, dice, points: move.points };
    if (seat === turn.seat && ["banked", "farkel", "resigned"].includes(type)) {
      turn = { seat: -1, dice: [], points: 0 };
    }
  }
  return moves;
}

/** @param {GameEvent} event @param {GameEvent | undefined} before @param {Move} [latest] */
function beginsMove({ type, seat }, before, latest) {
  // A lone player's resignation ends the game in the same move.
  if (latest && latest.resigned.length === latest.scores.length) return false;
  if (type === "rolled") return before?.type !== "kept" && before?.type !== "piggyback";
  return seat === null || ["started", "kept", "piggyback", "resigned", "joined"].includes(type);
}
