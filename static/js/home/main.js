/** The home page's live parts. */

import { notePlace } from "../calls/place.js";
import { Connection } from "../lib/connection.js";
import { all, byId, dataIn, setText, show } from "../lib/dom.js";
import { gettext, ngettext, pgettext } from "../lib/text.js";
import { browse, connectPager, drawCards, drawPager, without } from "../lobby/lists.js";
import { drawMyCards } from "../lobby/my_games.js";
import { listInvitations } from "./invitation_cards.js";
import { quickMatch } from "./queue.js";

/** @import { Invitation, LobbyPage, MyGames } from "../types.js" */

/** @type {{me: string | null, queued_for: number | null, tables: LobbyPage,
 *   my_games: Omit<MyGames, "type">, invitations: Invitation[]}} */
const opening = dataIn("lobby");

const lobby = new Connection("/ws/lobby", { my_games: drawMyGames });

/** @param {LobbyPage} tables */
function drawTables(tables) {
  drawCards("open-tables", tables.open, () => ({ action: gettext("Join") }));
  drawCards("live-games", tables.playing, () => ({ action: pgettext("verb", "Watch") }));
  drawPager(tables);
}

/** @param {Omit<MyGames, "type">} games */
function drawMyGames({ tables, more }) {
  show("my-games-section", tables.length);
  drawMyCards("my-games", tables);
  show("more-games", more);
  setText("more-games", ngettext("%(count)s more game", "%(count)s more games", more));
  // Only the page of a guest who has no link holds the offer.
  const overDays = tables.some((card) => card.turn_days);
  if (document.getElementById("keep-offer")) show("keep-offer", overDays);
}

byId("opponent").addEventListener("change", () => {
  const chosen = all("#opponent :checked + b").map((label) => label.textContent?.trim());
  setText("opponent-chosen", chosen.join(" · "));
});

// Before the socket says so, since the player may go to another page at once.
if (opening.queued_for) notePlace(opening.queued_for);
quickMatch(opening.me, lobby);
browse(lobby, drawTables);
connectPager(lobby);
drawTables(without(opening.my_games.tables, opening.tables));
drawMyGames(opening.my_games);
listInvitations(lobby, opening.invitations);

// Only now, so that they do not hold up this page's own scripts.
document.head.append(/** @type {HTMLTemplateElement} */ (byId("table-scripts")).content);
