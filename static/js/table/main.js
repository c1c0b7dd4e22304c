/** The table page. Each module draws its own part whenever the view changes. */

import { byId, setText, show } from "../lib/dom.js";
import { gettext, ngettext, numberText, pgettext } from "../lib/text.js";
import { onUpdate, opening, update, view } from "./view.js";
import "./director.js";
import "./alerts.js";
import "./awake.js";
import "./board.js";
import "./chat.js";
import "./controls.js";
import "./devices.js";
import "./insight.js";
import "./invite.js";
import "./keyboard.js";
import "./menu.js";
import "./moves.js";
import "./result.js";
import "./seed.js";
import "./tips.js";
import "./waiting_room.js";

/** @import { Table } from "../types.js" */

const CONNECTION_WORDS = {
  connecting: gettext("Connecting"),
  live: pgettext("connection", "Live"),
  lost: gettext("Reconnecting…"),
  unsaved: gettext("Can’t save yet…"),
  gone: pgettext("connection", "Closed"),
};

/** What the server wrote into the page, and only a reload can change. @param {Table} table */
const settingsOf = ({ rules, decision_seconds, coach }) =>
  JSON.stringify([Object.entries(rules).sort(), decision_seconds, coach]);
let reloading = false;

onUpdate(() => {
  if (!reloading && settingsOf(view.newest) !== settingsOf(opening.table)) {
    reloading = true;
    location.reload();
  }
  const { status, version } = view.table;
  const playing = status === "playing" || view.farkel;
  show("waiting-room", status === "waiting");
  show("play", playing);
  show("result", status !== "waiting" && !playing);
  const connection = view.connection === "unsaved" ? "lost" : view.connection;
  Object.assign(byId("table").dataset, { status, version, connection });
  setText("connection", CONNECTION_WORDS[view.connection]);
  const watchers = view.presence?.watchers ?? 0;
  show("watchers", watchers);
  setText("watcher-count", numberText(watchers));
  setText("watcher-words", ngettext("%(count)s watching", "%(count)s watching", watchers));
});

update();
