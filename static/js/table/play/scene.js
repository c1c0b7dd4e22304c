/** What lies on the felt: the roll in play, a farkel while it sinks in, or nothing. */

import { positionsOf, restingDice } from "../../game/turns.js";
import { shownTurns, view } from "../state/view.js";
import { canScore, overshoots } from "./picking.js";

/** @import { PlayedTurn } from "../../game/turns.js" */

/**
 * @typedef {object} Scene
 * @property {number[]} dice
 * @property {number[]} picks
 * @property {boolean[]} dead for each die, whether it is dimmed
 * @property {boolean[]} over for each die, whether it is dimmed only for scoring too much
 * @property {{dice: number[], points: number}[]} tray
 * @property {number} carried the points of a piggyback that lie in the tray
 * @property {PlayedTurn | null} ended the turn before, until the next one's first roll
 * @property {boolean} [clear] the dice only mark the places of those that are yet to be rolled
 */

/** @returns {Scene} */
export function scene() {
  const { turn, rules } = view.table;
  if (turn?.dice.length) {
    const { dice, tray, carried } = turn;
    const dead = dice.map((face) => !canScore(face));
    const over = dice.map((face, position) => dead[position] && overshoots(face));
    return { dice, picks: view.picks, dead, over, tray, carried, ended: null };
  }
  const ended = (view.events.length >= view.table.event_count && shownTurns().at(-1)) || null;
  const dice = ended?.dice.length ? ended.dice : restingDice(rules.dice_count);
  const banked = ended?.outcome === "banked" ? (ended.keeps.at(-1)?.dice ?? []) : [];
  const kept = positionsOf(banked, dice);
  const dead = dice.map((_, position) => !kept.includes(position));
  const still = { picks: [], over: [], ended };
  if (turn && !turn.offer && !view.farkel) {
    const hand = restingDice(rules.dice_count);
    return { ...still, dice: hand, dead: hand.map(() => true), tray: [], carried: 0, clear: true };
  }
  if (!turn?.offer)
    return { ...still, dice, dead, tray: ended?.keeps ?? [], carried: ended?.carried ?? 0 };
  // Only the dice on offer stay on the felt. After hot dice, those are a whole hand.
  const left = dice.filter((_, position) => dead[position]);
  const offered = left.length === turn.offer.dice ? left : restingDice(turn.offer.dice);
  return { ...still, dice: offered, dead: offered.map(() => true), tray: [], carried: 0 };
}
