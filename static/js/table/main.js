/** The table page. Each module draws its own part whenever the view changes. */

import { byId, show } from "../lib/dom.js";
import { mySeat, onUpdate, opening, update, view } from "./view.js";
import "./director.js";
import "./alerts.js";
import "./awake.js";
import "./bar.js";
import "./board.js";
import "./chat.js";
import "./clock.js";
import "./controls.js";
import "./devices.js";
import "./hint.js";
import "./invite.js";
import "./keyboard.js";
import "./menu.js";
import "./moves.js";
import "./result.js";
import "./seats.js";
import "./seed.js";
import "./still_queued.js";
import "./television.js";
import "./tips.js";
import "./waiting_room.js";

/** @import { Table } from "../types.js" */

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
  Object.assign(byId("table").dataset, { status, version, seated: Boolean(mySeat()) });
});

update();
