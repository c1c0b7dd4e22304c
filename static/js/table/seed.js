/** This browser's part in the dice: it notes the table's commitment, and only then sends a seed. */

import { randomHex } from "../lib/random.js";
import { keepWitness, witnessOf } from "../lib/witness.js";
import { socket } from "./server.js";
import { isMine, isOver, onUpdate, view } from "./view.js";

/** @import { Witness } from "../lib/witness.js" */

let sentFor = -1;

onUpdate(() => {
  const { code, commitment, status, seats, event_count } = view.newest;
  // What is first seen after the end proves nothing.
  if (isOver(view.newest)) return;
  const before = witnessOf(code);
  /** @type {Witness} */
  const witness = { commitment, since: event_count, acceptedAt: [], ...before };
  const seat = seats.find(isMine);
  const wanted = status === "waiting" && seat && !seat.seed && seat.id !== sentFor;
  if (wanted) witness.seed ??= randomHex();
  // By id, since a seat's number can shift before the start and its player can change after.
  const holders = seats.filter(({ seed }) => seed === witness.seed).map(({ id }) => id);
  witness.acceptedAt = [...new Set([...witness.acceptedAt, ...holders])];
  if (JSON.stringify(witness) !== JSON.stringify(before)) keepWitness(code, witness);
  if (wanted) {
    sentFor = seat.id;
    void socket.command("seed", { seed: witness.seed });
  }
});
