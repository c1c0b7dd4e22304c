/** The table page. Each module draws its own part whenever the view changes. */

import { byId, show } from "../lib/dom.js";
import { keepsScore, mySeat, onUpdate, update, view } from "./state/view.js";
import "./state/animation_queue.js";
import "./frame/alerts.js";
import "./frame/looking.js";
import "./frame/push_offer.js";
import "./frame/wake_lock.js";
import "./frame/status_bar.js";
import "./play/board.js";
import "./play/bots.js";
import "./social/chat.js";
import "./play/clock.js";
import "./play/controls.js";
import "./seating/devices.js";
import "./seating/first_name.js";
import "./play/hint.js";
import "./seating/host.js";
import "./seating/host_nudge.js";
import "./seating/invite.js";
import "./seating/keep_offer.js";
import "./frame/keyboard.js";
import "./result/ladder.js";
import "./frame/menu.js";
import "./play/moves.js";
import "./over_days/main.js";
import { isAboutToStart } from "./play/opening.js";
import "./result/main.js";
import "./play/roll.js";
import "./play/seats.js";
import "./state/seed.js";
import "./seating/settings.js";
import "./seating/other_pages.js";
import "./frame/television.js";
import "./frame/toasts.js";
import "./result/story.js";
import "./play/tips.js";
import "./seating/waiting_room.js";

onUpdate(() => {
  const { status, version, kind } = view.table;
  const playing = status === "playing" || view.farkel || view.padInUse || isAboutToStart();
  show("waiting-room", status === "waiting" && !playing);
  show("play", playing);
  show("result", status !== "waiting" && !playing);
  const seated = Boolean(mySeat()) || keepsScore();
  Object.assign(byId("table").dataset, { status, version, kind, seated });
});

update();
