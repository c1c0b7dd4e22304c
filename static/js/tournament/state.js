/** The page's one state object. Each other module draws its own part when this changes. */

import { dataIn } from "../lib/dom.js";

/** @import { Tournament, TournamentTable } from "../types.js" */

/**
 * @type {{me: string | null, removed: boolean, tournament: Tournament,
 *   scores: Record<string, TournamentTable | undefined>, heardAt: number}}
 */
export const view = { ...dataIn("opening-state"), heardAt: Date.now() };

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onUpdate = (listener) => listeners.push(listener);

export function update() {
  for (const listener of listeners) listener();
}

/** A route's reply and the socket's news may come in either order. @param {Tournament} tournament */
export function take(tournament) {
  if (tournament.version < view.tournament.version) return;
  Object.assign(view, { tournament, heardAt: Date.now() });
  update();
}

export const isOver = () => ["finished", "abandoned"].includes(view.tournament.status);

export const hasRealDice = () => view.tournament.kind === "pad";

export const hasRoundsToCome = () => !isOver() && view.tournament.round < view.tournament.rounds;

export const myRow = () =>
  view.tournament.standings.find(({ player }) => view.me && player === view.me);

/** @param {string} code */
export const tableNumber = (code) => view.tournament.tables.indexOf(code) + 1;

/** @param {string} code */
export const isInPlay = (code) => ["waiting", "playing"].includes(view.scores[code]?.status ?? "");

/** In this round. */
export function mySeat() {
  const table = view.scores[myRow()?.table ?? ""];
  return table?.seats.find(({ player }) => player === view.me);
}

/** The code of the table at which the player still has a part. */
export function myGame() {
  const code = myRow()?.table;
  return code && isInPlay(code) && mySeat()?.resigned === false ? code : null;
}
