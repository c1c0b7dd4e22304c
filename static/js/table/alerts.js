/** When to call a player back: on their turn, on a nudge, and when their quick match is ready. */

import { alertsAllowed, allowAlerts, callBack, stopCalling } from "../lib/attention.js";
import { Connection } from "../lib/connection.js";
import { byId, inputById, onPress, show } from "../lib/dom.js";
import { isMuted, setMuted } from "../lib/sounds.js";
import { gettext } from "../lib/text.js";
import { isMine, mover, mySeat, onUpdate, opening, view } from "./view.js";

const box = inputById("alerts");
box.checked = alertsAllowed();
box.addEventListener("change", () => allowAlerts(box.checked));

const sound = inputById("sound");
sound.checked = !isMuted();
sound.addEventListener("change", () => setMuted(!sound.checked));

let lastNews = "";

onUpdate(() => {
  const { turn } = view.newest;
  const mine = turn && isMine(mover(view.newest)) && !turn.stand_in;
  const news = mine ? (turn.nudged ? gettext("Nudge! Your turn") : gettext("Your turn")) : "";
  if (news === lastNews) return;
  lastNews = news;
  if (news) callBack(news);
  else stopCalling();
});

// Someone passing the time against the computer keeps their place in the queue.
if (opening.queued && mySeat() && view.table.seats.every((seat) => seat.bot || isMine(seat))) {
  const hide = () => show("match-found", false);
  const lobby = new Connection("/ws/lobby", {
    matched: ({ code }) => {
      byId("go-to-match").setAttribute("href", `/t/${code}`);
      show("match-found", code !== view.table.code);
      callBack(gettext("Your match is ready"));
    },
    queued: hide,
    unqueued: hide,
  });
  onPress("decline-match", () => lobby.command("unqueue").then(hide));
}
