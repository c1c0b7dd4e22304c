/** Keeps the marks of who is online true, on a page that lists people. */

import { all } from "../lib/dom.js";

/** @import { Connection } from "../lib/connection.js" */

/** @param {Connection} socket */
export function followPeople(socket) {
  const cards = all(".person[data-player]");
  if (!cards.length) return;
  socket.on({
    online: ({ players }) => {
      for (const card of cards) {
        all(".online", card)[0].hidden = !players.includes(card.dataset.player ?? "");
      }
    },
  });
  socket.subscribe("follow_people", { players: cards.map((card) => card.dataset.player) });
}
