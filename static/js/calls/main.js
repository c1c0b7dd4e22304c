/**
 * On every page, after its own scripts: the player's calls arrive on whichever socket it has.
 * A page that has none opens one only if a call is expected.
 */

import { Connection } from "../lib/connection.js";
import { onRemembered } from "../lib/memory.js";
import { followInvitations } from "./invitations.js";
import { followPeople } from "./people.js";
import { lastSeat, placeInQueue } from "./place.js";
import { followQueue } from "./queue.js";
import { followTables } from "./summonses.js";

let listening = false;

function listen() {
  const isExpected = "expectsCall" in document.body.dataset || placeInQueue() || lastSeat();
  if (listening || !(Connection.ofPage || isExpected)) return;
  listening = true;
  const socket = Connection.ofPage ?? socketForCalls();
  followQueue(socket);
  followTables(socket);
  followInvitations(socket);
  followPeople(socket);
  socket.subscribe("listen");
  // The server looks for the player's tables only when it is asked.
  onRemembered("seat", () => lastSeat() && socket.subscribe("listen"));
}

function socketForCalls() {
  const socket = new Connection("/ws/lobby", {});
  // It would wipe a half-filled form, or cut short a log-in.
  socket.reloadsWhenGone = false;
  return socket;
}

listen();
// The player has queued or sat down in another tab, or on a page that they have come back from.
addEventListener("storage", listen);
addEventListener("pageshow", listen);
