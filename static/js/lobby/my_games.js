/** The cards of a player's own tables, which say more than other people's. */

import { listText } from "../game/pieces.js";
import { h } from "../lib/dom.js";
import { recall } from "../lib/memory.js";
import { isolated } from "../lib/names.js";
import { gettext, ngettext, pgettext } from "../lib/text.js";
import { timeLeftText } from "../lib/time_left.js";
import { drawCards } from "./lists.js";

/** @import { MyCard } from "../types.js" */

/** @param {string} id @param {MyCard[]} cards */
export function drawMyCards(id, cards) {
  const marked = cards.map((card) => ({ ...card, unread: hasUnread(card) }));
  drawCards(id, marked, (card) => {
    const news = newsOf(card);
    const mover = !card.my_turn && card.mover !== null && card.seats[card.mover];
    return {
      action: card.my_turn ? gettext("Your turn") : pgettext("go back to a game", "Return"),
      urgent: card.my_turn,
      notes: [
        mover && h("span", {}, gettext("%(name)s’s turn", { name: isolated(mover.name) })),
        news && h("span", {}, news),
        card.unread && h("span.new-chat", {}, gettext("New message")),
      ],
    };
  });
}

/** As a table's chat remembers it: see table/social/chat.js. @param {MyCard} card */
function hasUnread({ code, last_said }) {
  const read = recall(`read.${code}.players`, 0);
  const muted = recall("muted", /** @type {string[]} */ ([]));
  return Object.entries(last_said).some(([player, n]) => n > read && !muted.includes(player));
}

/** @param {MyCard} card */
function newsOf({ minutes_left, invited, turn_days }) {
  if (minutes_left !== null)
    return gettext("%(time)s left", { time: timeLeftText(minutes_left * 60) });
  if (!invited.length)
    return turn_days ? ngettext("%(count)s day a turn", "%(count)s days a turn", turn_days) : "";
  const awaited = invited.filter(({ declined }) => !declined);
  const names = listText((awaited.length ? awaited : invited).map(({ name }) => name));
  return awaited.length
    ? gettext("Waiting for %(names)s…", { names })
    : ngettext("%(names)s declined", "%(names)s declined", invited.length, { names });
}
