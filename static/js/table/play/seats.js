/** The row of scores. */

import { avatarOf, nameLabel, pointsText, tag } from "../../game/pieces.js";
import { all, byId, h, redraw } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/text.js";
import {
  isMe,
  isMine,
  isOffline,
  isOverDays,
  onUpdate,
  shownTurns,
  view,
  wasDropped,
} from "../state/view.js";
import { drawChances } from "./chances.js";
import { pickedKeep } from "./picking.js";

/** @import { Seat } from "../../types.js" */

const BUBBLE_MS = 2500;
/** What a steady player banks in a turn. */
const STEADY_POINTS = 500;
const list = byId("seats");

onUpdate(() => {
  const { seats, turn } = view.table;
  redraw(
    list,
    seats.map((seat) => [seat.id, seat.name, seat.colour, seat.avatar]),
    () => seats.map(card),
  );
  list.classList.toggle("crowded", seats.length > 3);
  list.style.setProperty(
    "--columns",
    `${seats.length > 4 ? Math.ceil(seats.length / 2) : seats.length}`,
  );
  const toMove = view.farkel ? shownTurns().at(-1)?.seat : turn?.seat;
  const whole = fullBar();
  const share = (/** @type {number} */ points) => `${Math.max(0, (100 * points) / whole)}%`;

  all(".seat", list).forEach((element, number) => {
    const seat = seats[number];
    const hope = turn?.seat === number ? turn.points + (pickedKeep()?.points ?? 0) : 0;
    element.setAttribute("aria-current", `${number === toMove}`);
    element.classList.toggle("out", seat.resigned);
    element.classList.toggle("absent", seat.resigned || seat.away || isMissed(seat));
    element.style.setProperty("--banked", share(seat.score));
    element.style.setProperty("--hoped", share(seat.score + hope));
    redraw(all(".score", element)[0], seat.score, () => [pointsText(seat.score)]);
    // A bot's name and avatar say what it is, and the name needs the room.
    const [note] = seat.kind === "bot" && !seat.resigned ? [] : tagsOf(seat);
    redraw(all(".tag", element)[0], note ?? "", () => [note]);
  });
  drawChances(all(".chance", list));
});

/** With no target, a full bar is a turn more than the leader is on course for. */
function fullBar() {
  const { seats, turn, rules } = view.table;
  if (!turn?.round) return rules.target;
  const best = Math.max(...seats.map(({ score }) => score));
  return Math.max(best / turn.round, STEADY_POINTS) * (rules.rounds + 1);
}

/** @param {Seat} seat */
const card = (seat) =>
  h(
    "li.seat",
    { "data-colour": seat.colour },
    avatarOf(seat),
    nameLabel(seat.name),
    h("span.chance.number"),
    h("span.score.number"),
    tag(""),
    h("span.progress"),
  );

/** With real dice, or over days, nobody needs to be connected. @param {Seat} seat */
const isMissed = (seat) => !view.table.sheet && !isOverDays() && isOffline(seat);

/** A seat's tags, the most important first. @param {Seat} seat */
export function tagsOf(seat) {
  const absence = seat.resigned
    ? outTag(seat)
    : seat.away
      ? pgettext("a player", "away")
      : isMissed(seat) && gettext("offline");
  return /** @type {string[]} */ ([absence, ...whoTags(seat)].filter(Boolean));
}

/** @param {Seat} seat */
export const outTag = (seat) => (wasDropped(seat) ? gettext("dropped") : gettext("resigned"));

/** @param {Seat} seat */
export const whoTags = (seat) => [
  seat.kind === "bot" && gettext("bot"),
  seat.kind === "program" && gettext("program"),
  // At a score pad one phone usually holds every seat, and anyone enters any turn.
  isMine(seat) &&
    view.table.kind !== "pad" &&
    (isMe(seat) ? gettext("you") : pgettext("on this device", "here")),
];

/** Show a reaction over its sender's seat. Returns whether they have one in view. */
export function bubble(/** @type {string} */ player, /** @type {string} */ text) {
  const element = list.children[view.table.seats.findIndex((seat) => seat.player === player)];
  if (!element || view.table.status !== "playing") return false;
  const shown = element.appendChild(h("span.bubble", { "aria-hidden": true }, text));
  setTimeout(() => shown.remove(), BUBBLE_MS);
  return true;
}
