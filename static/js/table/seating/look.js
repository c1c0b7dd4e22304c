/** Choosing the colour and avatar of a seat on this device. */

import { picker } from "../../game/look_picker.js";
import { closeDialogs, openDialog } from "../../lib/dialogs.js";
import { all, byId, h, inputById, onPress, setText, show } from "../../lib/dom.js";
import { shownName } from "../../lib/names.js";
import { socket } from "../state/server.js";
import { isMine, mySeats, onUpdate, view } from "../state/view.js";

/** @import { Seat } from "../../types.js" */

const radios = /** @type {HTMLInputElement[]} */ (all("input", picker));
const whose = inputById("look-seat");
const seatInHand = () => mySeats().find(({ id }) => `${id}` === whose.value);
let saving = false;

/** @param {Seat} seat */
export function chooseLook(seat) {
  const option = (/** @type {Seat} */ { id, name }) => h("option", { value: id }, shownName(name));
  whose.replaceChildren(...mySeats().map(option));
  whose.value = `${seat.id}`;
  show("look-seat", mySeats().length > 1);
  showWorn();
  openDialog("look");
  markTaken();
}

onPress("open-look", () => chooseLook(mySeats().find(({ local }) => !local) ?? mySeats()[0]));
whose.addEventListener("change", showWorn);

byId("look-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const seat = seatInHand();
  if (!seat || saving) return;
  // Only what has changed, or a colour given in place of a taken one would become the favourite.
  const changed = radios.filter((radio) => radio.checked && !isWorn(radio, seat));
  if (!changed.length) return closeDialogs();
  const look = Object.fromEntries(changed.map(({ name, value }) => [name, value]));
  saving = true;
  const reply = await socket.command("choose_look", { seat_id: seat.id, ...look });
  saving = false;
  if (reply.type === "error") report(reply.message);
  else if (isOpen()) closeDialogs();
});

onUpdate(() => {
  const { status, tournament } = view.table;
  const amongFriends = !view.table.public && !tournament;
  const mayChange = status === "waiting" || (status === "playing" && amongFriends);
  show("open-look", mayChange && mySeats().length);
  if (!isOpen()) return;
  if (mayChange && seatInHand()) markTaken();
  else closeDialogs();
});

const isOpen = () => byId("look").hasAttribute("open");

/** @param {HTMLInputElement} radio @param {Seat} seat */
const isWorn = ({ name, value }, seat) => value === (name === "colour" ? seat.colour : seat.avatar);

function showWorn() {
  const seat = seatInHand();
  if (!seat) return;
  for (const radio of radios) radio.checked = isWorn(radio, seat);
  picker.dataset.colour = seat.colour;
  report("");
}

/** A colour that someone else has is off, and shows their avatar. A bot gives way. */
function markTaken() {
  const others = view.table.seats.filter((seat) => !seat.bot && !isMine(seat));
  for (const radio of radios.filter(({ name }) => name === "colour")) {
    const owner = others.find(({ colour }) => colour === radio.value);
    // One that is picked stays on, to keep the focus. Saving it says what has happened.
    radio.disabled = Boolean(owner) && !radio.checked;
    const swatch = /** @type {HTMLElement} */ (radio.nextElementSibling);
    if (owner) swatch.dataset.avatar = owner.avatar;
    else delete swatch.dataset.avatar;
  }
}

/** @param {string} problem */
function report(problem) {
  show("look-problem", problem);
  setText("look-problem", problem);
}
