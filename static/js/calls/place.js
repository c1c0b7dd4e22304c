/** What this browser remembers of its places, so that any page knows to listen for their news. */

import { recall, remember } from "../lib/memory.js";

/** @import { Connection } from "../lib/connection.js" */

/** The size of game wanted, or 0. */
export const placeInQueue = () => recall("queue", 0);

/** News of the place may be on its way as the player gives it up, and must not bring it back. */
let isLeaving = false;

/** @param {number} players */
export function notePlace(players) {
  if (isLeaving) return;
  remember("queue", players);
  remember("queue-lost", 0);
}

export const forgetPlace = () => notePlace(0);

/** When the player was first shown that the place is lost, by `Date.now()`, or 0. */
export const lossSeenAt = () => recall("queue-lost", 0);

export const noteLossSeen = () => lossSeenAt() || remember("queue-lost", Date.now());

/** @param {Connection} socket */
export async function leaveQueue(socket) {
  forgetPlace();
  isLeaving = true;
  await socket.command("unqueue");
  isLeaving = false;
}

/** The code of the table last sat at, or "" once no table can wait for the player. */
export const lastSeat = () => recall("seat", "");

/** @param {string} code */
export const noteSeat = (code) => remember("seat", code);
