/** What this browser remembers of its places, so that any page knows to listen for their news. */

import { recall, remember } from "../lib/memory.js";

/** @import { Connection } from "../lib/connection.js" */

/** The size of game wanted, or 0. */
export const placeInQueue = () => recall("queue", 0);

/** @param {number} players */
export const notePlace = (players) => remember("queue", players);

export const forgetPlace = () => notePlace(0);

/** @param {Connection} socket */
export function leaveQueue(socket) {
  forgetPlace();
  void socket.command("unqueue");
}

/** The code of the table last sat at, or "" once no table can wait for the player. */
export const lastSeat = () => recall("seat", "");

/** @param {string} code */
export const noteSeat = (code) => remember("seat", code);
