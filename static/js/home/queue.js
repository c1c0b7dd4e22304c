/** Quick match on the home page: who is waiting, and the visitor's own wait. */

import { leaveQueue } from "../calls/place.js";
import { listText } from "../game/pieces.js";
import { button, byId, inputById, onPress, redraw, setText, show } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/text.js";

/** @import { Connection } from "../lib/connection.js" */
/** @typedef {{player: string, name: string, players: number}} Waiter */

const OFFER_BOT_AFTER_SECONDS = 15;

/** @param {string | null} me @param {Connection} lobby */
export function quickMatch(me, lobby) {
  const size = inputById("players");
  /** @type {{players: number, since: number} | null} */
  let ticket = null;
  /** @type {Waiter[]} */
  let others = [];
  let sizeChosen = false;

  size.addEventListener("change", () => {
    sizeChosen = true;
    draw();
  });
  onPress("cancel-search", () => leaveQueue(lobby));
  setInterval(drawWait, 500);

  /** @param {number} players */
  const waitingFor = (players) => others.filter((w) => w.players === players).map((w) => w.name);

  /** @param {number} players */
  function whoWaits(players) {
    const names = waitingFor(players);
    return ngettext(
      "%(names)s is waiting for a game of %(players)s",
      "%(names)s are waiting for a game of %(players)s",
      names.length,
      { names: listText(names), players },
    );
  }

  function draw() {
    // The game that lacks the fewest players comes first.
    const sizes = [...new Set(others.map((waiter) => waiter.players))].sort(
      (a, b) => a - waitingFor(a).length - (b - waitingFor(b).length),
    );
    if (!sizeChosen && sizes.length) size.value = `${sizes[0]}`;
    const shown = sizes.find((players) => players === Number(size.value)) ?? sizes[0];
    setText("who-waits", shown ? whoWaits(shown) : gettext("Against anyone"));
    byId("play-now").classList.toggle("awaited", Boolean(shown));
    show("play", !ticket);
    show("searching", ticket);
    if (!ticket) return;
    const { players } = ticket;
    const lacking = Math.max(1, players - 1 - waitingFor(players).length);
    const sought = ngettext(
      "Looking for %(count)s more player",
      "Looking for %(count)s more players",
      lacking,
    );
    setText("searching-title", players === 2 ? gettext("Looking for an opponent") : sought);
    const offers = sizes
      .filter((n) => n !== players)
      .map((n) => ({ n, text: gettext("%(who_waits)s. Join", { who_waits: whoWaits(n) }) }));
    // Two people who want different sizes can at least play each other.
    if (players > 2 && others.length && !sizes.includes(2))
      offers.push({ n: 2, text: gettext("Settle for a game of 2") });
    redraw(byId("other-queues"), offers, () =>
      offers.map(({ n, text }) =>
        button("button.primary", () => lobby.command("queue", { players: n }), text),
      ),
    );
    drawWait();
  }

  function drawWait() {
    const seconds = ticket ? Math.floor((performance.now() - ticket.since) / 1000) : 0;
    setText("searching-time", `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`);
    show("bot-meanwhile", seconds >= OFFER_BOT_AFTER_SECONDS);
  }

  lobby.on({
    queue: ({ waiting }) => {
      others = waiting.filter((/** @type {Waiter} */ waiter) => waiter.player !== me);
      draw();
    },
    queued: ({ players, seconds }) => {
      ticket = { players, since: performance.now() - seconds * 1000 };
      draw();
    },
    unqueued: () => {
      ticket = null;
      draw();
    },
  });
}
