/** Takes the player back to the standings after the game, and on to their next table. */

import { byId, onPress, setText, show } from "../../lib/dom.js";
import { gettext } from "../../lib/text.js";
import { socket } from "../state/server.js";
import { isOver, onTick, opening, secondsSince, update, view } from "../state/view.js";

const RESULT_SECONDS = 8;
/** Time to see that the last entry was wrong. */
const PAD_RESULT_SECONDS = 20;

const standings = byId("tournament").getAttribute("href") ?? "";

// Someone who opens a finished game wants its result.
let stays = isOver(opening.table);
let shown = { since: performance.now(), events: 0 };
let nextTable = "";
let leaving = false;

onPress("stay-here", () => {
  stays = true;
  update();
});

socket.on({
  summonses: ({ tables }) => {
    // Whoever came here from their own table of this round meant to, and is only called back.
    const next = tables.find(
      ({ tournament, code }) =>
        tournament === view.table.tournament && code !== opening.tournament?.own_table,
    );
    nextTable = next?.code ?? "";
    update();
  },
});

onTick(() => {
  // A hidden page that went to the table would say that its player had come.
  const isSeen = document.visibilityState === "visible";
  // With real dice they must first read where to sit, which the standings say.
  if (nextTable && isSeen) leaveFor(view.table.sheet ? standings : `/t/${nextTable}`);

  const counts = !stays && !byId("result").hidden;
  const isBusy = document.querySelector("dialog[open], #chat-text:focus:not(:placeholder-shown)");
  // A correction on another phone makes it a new result.
  const events = view.table.event_count;
  if (!counts || !isSeen || isBusy || events !== shown.events)
    shown = { since: performance.now(), events };
  const allowed = view.table.sheet ? PAD_RESULT_SECONDS : RESULT_SECONDS;
  const seconds = Math.max(0, Math.ceil(allowed - secondsSince(shown.since)));
  show("stay-here", counts);
  setText("standings-in", counts ? gettext("in %(seconds)s s", { seconds }) : "");
  if (counts && !seconds) leaveFor(standings);
});

/** In place of this page, so that Back doesn't lead to one that leaves again. @param {string} path */
function leaveFor(path) {
  // While the site is out of reach, that would leave only the browser's error page.
  if (leaving || view.connection !== "live") return;
  leaving = true;
  location.replace(path);
}
