/** Muting and barring people. */

import { listText, nameLabel } from "../../game/pieces.js";
import { button, byId, h, redraw, setText, show } from "../../lib/dom.js";
import { recall, remember } from "../../lib/memory.js";
import { gettext, ngettext, pgettext } from "../../lib/text.js";
import { confirmed } from "../frame/confirming.js";
import { send } from "../state/server.js";
import { iAmHost, update, view } from "../state/view.js";

/** Muting is stored in this browser, and applies at every table. @returns {string[]} */
export const muted = () => recall("muted", []);

/** Everyone met on this page, kept so that a barred player who has gone can be let back. */
const people = /** @type {Map<string, string>} */ (new Map());

/** @param {{player: string, name: string}[]} speakers */
export function drawPeople(speakers) {
  for (const { player, name } of [...speakers, ...view.table.seats]) {
    if (!player || player === view.me) continue;
    const names = namesOn(player);
    people.set(player, names.length > 1 ? listText(names) : name);
  }
  const { barred, bars } = view.table;
  // One row for each barred person, however many devices they have played on.
  for (const { name, players } of bars) {
    const shown = players.findLast((player) => people.has(player)) ?? players.at(-1);
    for (const player of players) if (player !== shown) people.delete(player);
    if (shown && iAmHost() && !people.has(shown)) people.set(shown, name);
  }
  show("people", people.size);
  setText("people-title", iAmHost() ? gettext("Mute or bar someone") : gettext("Mute someone"));
  redraw(byId("people-list"), [[...people], muted(), barred, iAmHost()], () =>
    [...people].map(([player, name]) => {
      const [isMuted, isBarred] = [muted().includes(player), barred.includes(player)];
      return h(
        "li",
        {},
        nameLabel(name),
        button(
          "button",
          () => setMuted(player, !isMuted),
          isMuted ? gettext("Unmute") : pgettext("verb", "Mute"),
        ),
        isMuted &&
          view.me &&
          h(
            "a.button",
            { href: `/people/${player}/block?table=${view.table.code}` },
            pgettext("verb", "Block"),
          ),
        iAmHost() &&
          button(
            "button.danger",
            () => (isBarred ? send("unbar", { player }) : bar(player)),
            isBarred ? gettext("Let back") : pgettext("keep someone out", "Bar"),
          ),
      );
    }),
  );
}

/** All who sit at one device. @param {string} player */
const namesOn = (player) =>
  view.table.seats.filter((seat) => seat.player === player).map((seat) => seat.name);

/** Asks first, if it would cost a seat or fall on several people. @param {string} player */
async function bar(player) {
  const [names, waiting] = [namesOn(player), view.table.status === "waiting"];
  const question = gettext("Bar %(names)s?", { names: listText(names) });
  const note = () =>
    waiting
      ? ngettext(
          "They’ll lose their seat, and can’t sit or chat here or at a rematch.",
          "They share a device, so they’ll all lose their seats, and can’t sit or chat here or at a rematch.",
          names.length,
        )
      : gettext("They share a device, so none of them can chat here or sit at a rematch.");
  const grave = names.length > (waiting ? 0 : 1);
  if (!grave || (await confirmed(question, note, pgettext("keep someone out", "Bar"))))
    await send("bar", { player });
}

/** @param {string} player @param {boolean} mute */
function setMuted(player, mute) {
  const others = muted().filter((other) => other !== player);
  remember("muted", mute ? [...others, player] : others);
  update();
}
