/** This browser's part in the dice: it notes the table's commitment, and only then sends a seed. */

import { recall, remember } from "../lib/memory.js";
import { randomHex } from "../lib/random.js";
import { socket } from "./server.js";
import { isMine, onUpdate, view } from "./view.js";

/**
 * What a browser knows of a table's dice. `seat` is set once it has seen its seed accepted there.
 * @typedef {{commitment: string, seed?: string, seat?: number}} Witness
 */

let sentFor = -1;

onUpdate(() => {
  const { code, commitment, status, seats } = view.newest;
  const key = `table.${code}`;
  /** @type {Witness | null} */
  const before = recall(key, null);
  // A commitment first seen after the end proves nothing.
  if (!before && status !== "waiting" && status !== "playing") return;
  /** @type {Witness} */
  const witness = Object.assign({ commitment }, before);
  const seat = seats.find(isMine);
  const wanted = status === "waiting" && seat && !seat.seed && seat.id !== sentFor;
  if (wanted) witness.seed ??= randomHex();
  // Seats are numbered for good at the start, and a seed can't be withdrawn after it.
  if (status !== "waiting" && seat?.seed && seat.seed === witness.seed) witness.seat = seat.seat;
  if (JSON.stringify(witness) !== JSON.stringify(before)) remember(key, witness);
  if (wanted) {
    sentFor = seat.id;
    void socket.command("seed", { seed: witness.seed });
  }
});
