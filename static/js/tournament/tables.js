/** This round's tables, with their scores as they change. */

import { avatarOf, nameLabel, pointsText } from "../game/pieces.js";
import { byId, h, redraw, show } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/text.js";
import { isInPlay, onUpdate, view } from "./state.js";

/** @import { TournamentSeat } from "../types.js" */

/** @param {TournamentSeat} seat @param {boolean} isMoving */
function seatRow(seat, isMoving) {
  const { player, name, score, resigned, away } = seat;
  const winner = seat.place === 1 && !resigned;
  const note = resigned ? gettext("resigned") : away && gettext("away");
  const looks = { moving: isMoving, mine: view.me && player === view.me, winner, resigned, away };
  const classes = Object.entries(looks).flatMap(([look, applies]) => (applies ? look : []));
  return h(
    ["li", ...classes].join("."),
    {},
    avatarOf(seat),
    nameLabel(name),
    winner && h("span.unseen", {}, gettext("first place")),
    note && h("span.unseen", {}, note),
    h("b.number", {}, pointsText(score)),
  );
}

/** @param {string} code @param {number} number */
function card(code, number) {
  const table = view.scores[code];
  const isDone = table && !isInPlay(code);
  return [
    h(
      "h3",
      {},
      gettext("Table %(number)s", { number }),
      isDone && h("span.help", {}, pgettext("a game", "finished")),
    ),
    h("ul", {}, ...(table?.seats ?? []).map((seat, n) => seatRow(seat, n === table?.mover))),
  ];
}

onUpdate(() => {
  const { status, tables } = view.tournament;
  const list = byId("tables");
  show("round", status === "playing");
  // The links outlast their scores, so that a tap or the focus is not lost.
  redraw(list, tables, () => tables.map((code) => h("a.card.game", { href: `/t/${code}` })));
  const seats = tables.map((code) => view.scores[code]?.seats.length ?? 0);
  list.style.setProperty("--seats", `${Math.max(0, ...seats)}`);
  tables.forEach((code, at) => {
    redraw(list.children[at], view.scores[code] ?? null, () => card(code, at + 1));
  });
});
