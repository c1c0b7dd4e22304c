/** Calling a player back, from another tab or from behind a panel, when others wait for them. */

import { callBack, stopCalling } from "../../lib/attention.js";
import { closeDialogs } from "../../lib/dialogs.js";
import { byId, onPress, setText, show } from "../../lib/dom.js";
import { coveringDialog, putOnTop } from "../../lib/on_top.js";
import { gettext } from "../../lib/text.js";
import { iAmNudgedAsHost } from "../seating/host_nudge.js";
import { questionForMe } from "../seating/seat_requests.js";
import { isMine, isOver, mover, mySeat, onUpdate, view } from "../state/view.js";

let lastCall = "";
let lastNews = "";

/** What waits for this player on the table itself. */
function callToTable() {
  const { turn, rematch, paused, sheet } = view.newest;
  if (turn && isMine(mover(view.newest)) && !turn.stand_in && !paused && !sheet)
    return turn.nudged ? gettext("Nudge! Your turn") : gettext("Your turn");
  if (rematch) return mySeat()?.in_rematch === false ? gettext("Rematch?") : "";
  return mySeat() && isOver(view.newest) ? gettext("The game is over") : "";
}

function question() {
  if (iAmNudgedAsHost()) return gettext("Nudge! Still there?");
  return questionForMe() ? gettext("Someone asks to come in") : "";
}

onUpdate(() => {
  const call = callToTable();
  // Someone who opens a panel on their own turn knows whose turn it is.
  if (call !== lastCall) show("to-table", call && coveringDialog());
  setText("to-table-text", call);
  lastCall = call;

  const news = call || question();
  if (news === lastNews) return;
  lastNews = news;
  if (news) callBack(news);
  else stopCalling();
});

putOnTop(byId("to-table"));
onPress("to-table-ok", closeDialogs);
document.addEventListener("close", () => coveringDialog() || show("to-table", false), true);
