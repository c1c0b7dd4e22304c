/** The table's menu: resigning, and the host's powers. */

import { button, byId, onPress, redraw, setText, show } from "../lib/dom.js";
import { isolated } from "../lib/pieces.js";
import { closeDialogs, confirmed } from "./dialogs.js";
import { sendOnce } from "./server.js";
import { iAmHost, isMe, isMine, onUpdate, view } from "./view.js";

/** @import { Seat } from "../types.js" */

onPress("pause", () => {
  closeDialogs();
  void sendOnce(view.table.paused ? "resume" : "pause");
});
onPress("resume", () => sendOnce("resume"));
onPress("end-early", async () => {
  const note = "Everyone will see the scores as they stand. Nobody wins.";
  if (await confirmed("End the game now?", note, "End it")) await sendOnce("end");
});

onUpdate(() => {
  const { status, seats, paused } = view.table;
  const inGame = status === "playing" ? seats.filter((seat) => !seat.resigned) : [];
  const [mine, others] = [inGame.filter(isMine), inGame.filter((seat) => !isMine(seat))];
  const named = (/** @type {Seat[]} */ some) => some.map((s) => [s.id, s.name, isMe(s)]);
  redraw(byId("resign"), named(mine), () => mine.map(resignButton));
  redraw(byId("drop-list"), named(others), () => others.map(dropButton));
  show("host-powers", iAmHost() && status === "playing" && !view.table.public);
  show("open-drop", others.length);
  setText("pause", paused ? "Resume the game" : "Pause the game");
});

/** @param {Seat} seat */
function resignButton(seat) {
  const label = isMe(seat) ? "Resign" : `Resign for ${isolated(seat.name)}`;
  const note = `${isMe(seat) ? "You" : "They"}’ll be out of this game for good, but can watch.`;
  const resign = async () => {
    if (await confirmed(`${label}?`, note, "Resign"))
      await sendOnce("resign", { seat_id: seat.id });
  };
  return button("button.danger", resign, label);
}

/** @param {Seat} seat */
function dropButton(seat) {
  const label = `Drop ${isolated(seat.name)}`;
  const note = "They’ll be out of this game for good. If they are only away, nudge them or pause.";
  const drop = async () => {
    if (await confirmed(`${label}?`, note, "Drop")) await sendOnce("drop", { seat_id: seat.id });
  };
  return button("button.danger", drop, label);
}
