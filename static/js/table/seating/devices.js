/** Seats and devices: several on this one, and moving them to another. */

import { listText } from "../../game/pieces.js";
import { closeDialogs, openDialog } from "../../lib/dialogs.js";
import { byId, inputById, onPress, setText, show } from "../../lib/dom.js";
import { recall, remember } from "../../lib/memory.js";
import { isolated } from "../../lib/names.js";
import { gettext, ngettext } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { showBanner } from "../frame/announcements.js";
import { socket } from "../state/server.js";
import { isMe, isMine, isOver, mover, mySeats, onUpdate, update, view } from "../state/view.js";
import { isFull } from "./held_seats.js";

/** @import { Seat } from "../../types.js" */

const { code } = view.table;
// Includes the player, so that logging out is not mistaken for a seat moving to another device.
const place = `${code} ${view.me}`;

byId("local-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = inputById("local-name");
  if (field.readOnly) return;
  field.readOnly = true;
  const reply = await socket.command("add_local", { name: field.value.slice(0, 200) });
  field.readOnly = false;
  setText("local-problem", reply.type === "error" ? reply.message.replace("name: ", "") : "");
  if (reply.type === "error") return;
  field.value = "";
  closeDialogs();
});

onPress("open-handover", async () => {
  try {
    const reply = await (await fetch(`/t/${code}/continue`)).json();
    if (!reply.link) return toast(reply.message);
    inputById("handover-link").value = reply.link;
    byId("handover-qr").setAttribute("src", reply.qr_code);
    openDialog("handover");
  } catch {
    toast(gettext("The link couldn’t be made. Check the connection and try again."));
  }
});

for (const id of ["moved-ok", "logged-out-ok"]) {
  onPress(id, () => {
    remember("held", { place, seats: mySeats().map((seat) => seat.id) });
    update();
  });
}

onUpdate(() => {
  const playing = mySeats().some((seat) => !seat.resigned);
  const unfinished = !isOver(view.table);
  const amongFriends = !view.table.public && !view.table.tournament;
  show("open-handover", playing && unfinished && amongFriends);
  show("open-local", playing && amongFriends && !isFull());
  tellOfMovedSeats(unfinished);
  passTheDevice();
});

/** Seats held are stored, so a phone that was off is told too. @param {boolean} unfinished */
function tellOfMovedSeats(unfinished) {
  const known = recall("held", { place: "", seats: /** @type {number[]} */ ([]) });
  const wasMine = (/** @type {Seat} */ seat) => known.place === `${code} ${seat.player}`;
  const leftBehind = view.table.seats.some((s) => wasMine(s) && s.kind !== "guest" && !s.resigned);
  show("logged-out", unfinished && view.me === null && leftBehind);
  const before = known.place === place ? known.seats : [];
  const held = mySeats().map((seat) => seat.id);
  if (held.some((id) => !before.includes(id))) remember("held", { place, seats: held });
  const moved = view.table.seats.filter((seat) => before.includes(seat.id) && !isMine(seat));
  if (moved.length && byId("handover").hasAttribute("open")) closeDialogs();
  show("moved", moved.length && unfinished && !view.table.claimed.some(isMine));
  const names = listText(moved.map((seat) => seat.name));
  const news = ngettext(
    "%(names)s is now playing on another device.",
    "%(names)s are now playing on another device.",
    moved.length,
    { names },
  );
  setText(
    "moved-text",
    held.length ? news : [news, gettext("This one is only watching.")].join(" "),
  );
}

let lastMover = mover();

function passTheDevice() {
  const seat = mover();
  if (view.farkel || seat?.id === lastMover?.id) return;
  lastMover = seat;
  // A pad stays with whoever keeps the score.
  if (seat && isMine(seat) && !isMe(seat) && !view.table.sheet)
    showBanner(gettext("Pass to %(name)s", { name: isolated(seat.name) }), "pass");
}
