/** The watch page: list the live games, and feature another when this one is over. */

import { Connection } from "../lib/connection.js";
import { pgettext } from "../lib/text.js";
import { browse, connectPager, drawCards, drawPager } from "./lists.js";

/** @import { LobbyPage } from "../types.js" */

const RESULT_SHOWN_MS = 6000;

const featured = document.getElementById("table");

const lobby = new Connection(
  "/ws/lobby",
  { tables },
  (status) => status === "live" && browse(lobby),
);

/** @param {LobbyPage} page */
function tables(page) {
  if (!featured) return void (page.playing.length && location.reload());
  drawCards("live-games", page.playing, () => pgettext("verb", "Watch"));
  drawPager(page);
}

if (featured) {
  connectPager(lobby);
  const watcher = new MutationObserver(() => {
    if (featured.dataset.status === "playing") return;
    watcher.disconnect();
    setTimeout(() => location.reload(), RESULT_SHOWN_MS);
  });
  watcher.observe(featured, { attributeFilter: ["data-status"] });
}
