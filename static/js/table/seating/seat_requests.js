/** Asking for a seat (one's own from a new device, or a late one), and answering those who ask. */

import { MAX_SEATS } from "../../game/turns.js";
import { button, byId, enable, h, inputById, redraw, setText, show } from "../../lib/dom.js";
import { inlineName, isolated } from "../../lib/names.js";
import { liftOverDialogs } from "../../lib/on_top.js";
import { gettext } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { sendOnce } from "../state/server.js";
import {
  iAmHost,
  isMine,
  isOffline,
  isOver,
  isOverDays,
  mySeats,
  onTick,
  secondsSince,
  view,
} from "../state/view.js";

/** @import { Seat, SeatRequest } from "../../types.js" */

const current = () =>
  view.newest.requests.filter((request) => request.seconds_left > secondsSince(view.receivedAt));

/** This visitor's request that has had no answer yet. */
export const myRequest = () => current().find((request) => isMine(request) && !request.declined);

/** The first request that this player can answer. */
export const questionForMe = () => current().find(isForMe);

/** @param {Seat} seat */
export const canClaim = (seat) =>
  isOpenToRequests() && seat.kind === "guest" && !seat.resigned && !isMine(seat);

export const hasRoomForMe = () =>
  isOpenToRequests() && view.table.seats.length < MAX_SEATS && !mySeats().length;

function isOpenToRequests() {
  const { table } = view;
  return (
    !isOver(table) && !table.public && !table.tournament && !table.barred.includes(view.me ?? "")
  );
}

/** Through a form, since a visitor with no name yet has to be given one. @param {Seat} seat */
export function claim(seat) {
  inputById("claimed-seat").value = `${seat.id}`;
  /** @type {HTMLFormElement} */ (byId("claim-form")).requestSubmit();
}

/** @type {SeatRequest | undefined} */
let awaited;

function drawRequests() {
  const claimable = view.table.seats.filter(canClaim);
  const names = claimable.map((seat) => [seat.id, seat.name]);
  redraw(byId("claim-list"), names, () =>
    claimable.map((seat) =>
      button("button", () => claim(seat), h("span", {}, inlineName(seat.name))),
    ),
  );
  show("open-claim", claimable.length);
  show("menu-claim", claimable.length && mySeats().length);
  const inTime = view.table.turn?.takes_latecomers;
  show("open-late", hasRoomForMe());
  enable("open-late", inTime);
  setText("late-note", inTime ? gettext("or just watch") : gettext("stay for the rematch"));

  const mine = myRequest();
  if (awaited && !mine) toast(outcomeOf(awaited));
  awaited = mine;
  show("asking", mine);
  if (mine) setText("asking-text", waitingFor(mine));

  // One question at a time keeps the table in view.
  const question = questionForMe();
  redraw(byId("question"), question?.id ?? null, () => (question ? ask(question) : []));
  show("question", question);
}

// The game may start while a friend is still typing their name.
document.getElementById("id_name")?.addEventListener("input", () => {
  inputById("late-name").value = inputById("id_name").value;
});

onTick(drawRequests);
liftOverDialogs(byId("question"));

/** @param {SeatRequest} request */
function waitingFor({ kind }) {
  if (isOverDays()) return gettext("The players have been asked. You can come back later.");
  if (kind === "join") return gettext("Waiting for the host to let you in…");
  const judges = view.newest.seats.filter((seat) => seat.player && !seat.resigned && !isMine(seat));
  return judges.every(isOffline)
    ? gettext("No player is here to confirm it’s you. Your old device can, if it opens the table.")
    : gettext("Waiting for a player to confirm it’s you…");
}

/** @param {SeatRequest} request */
function outcomeOf({ id, kind, seat_id }) {
  const { seats, requests, turn } = view.newest;
  const seat = seats.find((s) => isMine(s) && (seat_id === null || s.id === seat_id));
  if (seat)
    return seat_id === null
      ? gettext("You’re in!")
      : gettext("You’re playing as %(name)s.", { name: isolated(seat.name) });
  if (isOver(view.newest)) return gettext("The game ended first.");
  if (kind === "join" && !turn?.takes_latecomers)
    return gettext("The last round has begun. Stay and join the rematch.");
  const declined = requests.some((request) => request.id === id && request.declined);
  return declined
    ? gettext("The answer was no. You can still watch.")
    : gettext("No answer came. You can ask again.");
}

/** @param {SeatRequest} request */
function isForMe(request) {
  if (request.declined || isMine(request)) return false;
  if (request.kind === "join") return iAmHost();
  const stands =
    request.kind === "knock" || view.newest.seats.some((s) => s.id === request.seat_id);
  return stands && mySeats().some((seat) => !seat.resigned);
}

/** @param {SeatRequest} request */
function ask(request) {
  const answer =
    (/** @type {string} */ type, more = {}) =>
    () =>
      sendOnce(type, { request: request.id, ...more });
  if (request.namesake) {
    const question = gettext("%(name)s asks to come in. Is it the %(name)s who has played here?", {
      name: isolated(request.name),
    });
    return [
      h("p.own-line", {}, question),
      button("button", answer("decline"), gettext("Keep out")),
      button("button", answer("approve"), gettext("Someone new")),
      button("button.primary", answer("approve", { same_person: true }), gettext("Yes")),
    ];
  }
  return [
    h("p", {}, wording(request)),
    button("button", answer("decline"), gettext("No")),
    button(
      "button.primary",
      answer("approve"),
      request.seat_id === null ? gettext("Let in") : gettext("Allow"),
    ),
  ];
}

/** @param {SeatRequest} request */
function wording({ kind, name, player, seat_id }) {
  if (kind === "knock")
    return gettext("%(name)s has an old link, and asks to come in.", { name: isolated(name) });
  const seat = view.newest.seats.find(({ id }) => id === seat_id);
  if (!seat) return gettext("%(name)s asks to join, on 0 points.", { name: isolated(name) });
  const owner = isolated(seat.name);
  const asker = view.newest.seats.find((other) => other.player === player);
  if (asker)
    return gettext("%(name)s asks to play %(owner)s’s seat on their device.", {
      name: isolated(asker.name),
      owner,
    });
  return seat.name.startsWith(name)
    ? gettext("Someone on another device asks for %(owner)s’s seat. Is it really %(owner)s?", {
        owner,
      })
    : gettext(
        "Someone called %(name)s on another device asks for %(owner)s’s seat. Is it really %(owner)s?",
        { name: isolated(name), owner },
      );
}
