/** Live lists of tables, a page at a time. */

import { avatarOf, nameLabel, pointsText, tag } from "../game/pieces.js";
import { byId, enable, h, onPress, redraw, setText, show } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/text.js";

/** @import { Connection } from "../lib/connection.js" */
/** @import { Card, LobbyPage } from "../types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @typedef {{action: string, urgent?: boolean, notes?: Child[]}} Label what a list adds to a card */

let page = 1;

/** Follow the lists of other people's tables.
 * @param {Connection} lobby @param {(tables: LobbyPage) => void} draw */
export function browse(lobby, draw) {
  /** @type {Card[]} */
  let mine = [];
  /** @type {LobbyPage | null} */
  let all = null;
  lobby.on({
    my_games: ({ tables }) => {
      mine = tables;
      if (all) draw(without(mine, all));
    },
    tables: (tables) => {
      all = tables;
      draw(without(mine, all));
    },
  });
  lobby.subscribe("browse", { page });
}

/** Nobody is asked to join or watch their own game.
 * @param {Card[]} mine @param {LobbyPage} tables @returns {LobbyPage} */
export function without(mine, tables) {
  const isOthers = (/** @type {Card} */ card) => !mine.some(({ code }) => code === card.code);
  return {
    ...tables,
    open: tables.open.filter(isOthers),
    playing: tables.playing.filter(isOthers),
  };
}

/** @param {Connection} lobby */
export function connectPager(lobby) {
  for (const [id, step] of Object.entries({ newer: -1, older: 1 })) {
    onPress(id, () => {
      page = Math.max(1, page + step);
      lobby.subscribe("browse", { page });
    });
  }
}

/** @param {LobbyPage} tables */
export function drawPager({ page, more }) {
  show("pager", more || page > 1);
  setText("page-number", gettext("Page %(page)s", { page }));
  enable("newer", page > 1);
  enable("older", more);
}

/** @template {Card} C @param {string} id @param {C[]} cards @param {(card: C) => Label} labelOf */
export function drawCards(id, cards, labelOf) {
  const list = byId(id);
  // The links themselves last, so that a change of score doesn't swallow a tap on one.
  redraw(
    list,
    cards.map((card) => card.code),
    () => cards.map(({ code }) => h("li", {}, h("a.card.table-card", { href: `/t/${code}` }))),
  );
  list.querySelectorAll("a").forEach((link, index) => {
    const card = cards[index];
    const label = labelOf(card);
    link.classList.toggle("my-turn", label.urgent === true);
    redraw(link, card, () => contents(card, label));
  });
}

/** @param {Card} card @param {Label} label */
function contents(card, { action, notes = [] }) {
  const { status, seats, mover, rules, max_seats, decision_seconds } = card;
  const waiting = status === "waiting";
  const people = seats.map(({ name, colour, avatar, bot, score }, number) =>
    h(
      number === mover ? "span.moving" : "span",
      {},
      avatarOf({ colour, avatar }),
      nameLabel(name),
      bot && tag(gettext("bot")),
      !waiting && h("b.number", {}, pointsText(score)),
    ),
  );
  const facts = [
    waiting &&
      ngettext("%(taken)s of %(count)s seat", "%(taken)s of %(count)s seats", max_seats, {
        taken: seats.length,
      }),
    rules,
    decision_seconds && gettext("%(seconds)s s", { seconds: decision_seconds }),
  ];
  return [
    h("span.who", {}, ...people),
    notes.some(Boolean) && h("span.notes", {}, ...notes),
    h("span.help", {}, facts.filter(Boolean).join(" · ")),
    h("span.go", {}, action),
  ];
}
