/** The table's menu: this browser's settings, resigning, and the host's powers. */

import { alertsAllowed, allowAlerts } from "../../lib/attention.js";
import { closeDialogs } from "../../lib/dialogs.js";
import { button, byId, checkbox, onPress, redraw, setText, show } from "../../lib/dom.js";
import { isolated } from "../../lib/names.js";
import { isMuted, setMuted } from "../../lib/sounds.js";
import { gettext, pgettext } from "../../lib/text.js";
import { sendOnce } from "../state/server.js";
import { iAmHost, isMe, isMine, isOverDays, onUpdate, view } from "../state/view.js";
import { confirmed } from "./confirming.js";
import { canVibrate, setVibration, vibrates } from "./moments.js";

/** @import { Seat } from "../../types.js" */

checkbox("sound", !isMuted(), (on) => setMuted(!on));
checkbox("vibration", vibrates(), setVibration);
show("vibration-choice", canVibrate);
checkbox("alerts", alertsAllowed(), allowAlerts);

onPress("pause", () => {
  closeDialogs();
  void sendOnce(view.table.paused ? "resume" : "pause");
});
onPress("resume", () => sendOnce("resume"));
onPress("end-early", async () => {
  const note = () => gettext("Everyone will see the scores as they stand. Nobody wins.");
  if (await confirmed(gettext("End the game now?"), note, gettext("End it"))) await sendOnce("end");
});

onUpdate(() => {
  const { status, seats, paused } = view.table;
  const inGame = status === "playing" ? seats.filter((seat) => !seat.resigned) : [];
  const mine = inGame.filter(isMine);
  const others = inGame.filter((seat) => !isMine(seat) && (!isOverDays() || seat.timeouts));
  const named = (/** @type {Seat[]} */ some) => some.map((s) => [s.id, s.name, isMe(s)]);
  redraw(byId("resign"), named(mine), () => mine.map(resignButton));
  redraw(byId("drop-list"), named(others), () => others.map(dropButton));
  show("host-powers", iAmHost() && status === "playing" && !view.table.public);
  show("open-drop", others.length);
  setText("pause", paused ? gettext("Resume the game") : gettext("Pause the game"));
});

/** @param {Seat} seat */
function resignButton(seat) {
  const name = isolated(seat.name);
  const [label, question, outOfGame] = isMe(seat)
    ? [
        gettext("Resign"),
        gettext("Resign?"),
        gettext("You’ll be out of this game for good, but can watch."),
      ]
    : [
        gettext("Resign for %(name)s", { name }),
        gettext("Resign for %(name)s?", { name }),
        gettext("They’ll be out of this game for good, but can watch."),
      ];
  const resign = async () => {
    const cost = view.table.tournament && gettext("You’ll earn no points this round.");
    const note = () => [noteOnLeaving(seat, outOfGame), cost].filter(Boolean).join(" ");
    if (await confirmed(question, note, gettext("Resign")))
      await sendOnce("resign", { seat_id: seat.id });
  };
  return button("button.danger", resign, label);
}

/** @param {Seat} seat */
function dropButton(seat) {
  const name = isolated(seat.name);
  const [label, question] = [
    gettext("Drop %(name)s", { name }),
    gettext("Drop %(name)s?", { name }),
  ];
  const outOfGame = gettext("They’ll be out of this game for good.");
  const instead = gettext("If they are only away, nudge them or pause.");
  const note = () =>
    [
      noteOnLeaving(seat, outOfGame),
      seat.bot || view.table.sheet || isOverDays() ? "" : instead,
    ].join(" ");
  const drop = async () => {
    if (await confirmed(question, note, pgettext("take out of the game", "Drop")))
      await sendOnce("drop", { seat_id: seat.id });
  };
  return button("button.danger", drop, label);
}

/** What comes of taking a seat out of the game. @param {Seat} seat @param {string} usually */
function noteOnLeaving(seat, usually) {
  const { seats, turn } = view.table;
  if (document.querySelector("#daily-game:not([href*='game='])"))
    return gettext("That uses up today’s game, and leaves you no score.");
  const left = seats.filter(({ id, resigned }) => !resigned && id !== seat.id);
  if (left.length === 1) {
    return isMe(left[0])
      ? gettext("That ends the game, and you win.")
      : gettext("That ends the game, and %(name)s wins.", { name: isolated(left[0].name) });
  }
  if (left.every(({ bot }) => bot)) return gettext("That ends the game, with no winner.");
  if (turn?.to_beat === null) return usually;
  return [usually, gettext("If nobody else has a turn to come, that ends the game.")].join(" ");
}
