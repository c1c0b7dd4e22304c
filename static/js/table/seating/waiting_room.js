/** Before the start: who is here, and the host's controls. */

import { avatarOf, listText, nameLabel, tag } from "../../game/pieces.js";
import {
  button,
  byId,
  enable,
  h,
  inputById,
  onPress,
  redraw,
  setText,
  show,
} from "../../lib/dom.js";
import { inlineName, isolated } from "../../lib/names.js";
import { gettext, ngettext, pgettext, withNodes } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { confirmed } from "../frame/confirming.js";
import { tagsOf } from "../play/seats.js";
import { send, sendOnce } from "../state/server.js";
import {
  hostSeat,
  iAmHost,
  isMine,
  isOverDays,
  mySeat,
  onUpdate,
  opening,
  view,
} from "../state/view.js";
import { isFull, isInvited } from "./held_seats.js";
import { chooseLook } from "./look.js";
import { canClaim, claim, myRequest } from "./seat_requests.js";

/** @import { Seat } from "../../types.js" */

const ownSeatId = () => view.table.seats.find((seat) => isMine(seat) && !seat.local)?.id;
let seatId = ownSeatId();
let leaving = false;

// To the host's guests, and where seats are held, who has come matters more than asking others.
const holdsSeats = view.table.awaited?.length && (view.table.is_rematch || !isFull());
if (holdsSeats || (mySeat() && !iAmHost())) byId("invite").before(byId("players"));

onPress("start", () => sendOnce("start"));
onPress("add-bot", () => send("add_bot", { level: inputById("bot-level").value }));
onPress("leave", async () => {
  const own = view.table.seats.find(({ id }) => id === ownSeatId());
  if (own && !(await mayUnseat(own, gettext("Give up your seat?"), gettext("Give it up")))) return;
  const wasLast = isLeftWithInvitation();
  leaving = true;
  if ((await sendOnce("leave")) && wasLast) location.assign("/");
});

onUpdate(() => {
  const { status, seats, max_seats, awaited, barred, starts_itself } = view.table;
  if (status !== "waiting") return;
  const seated = Boolean(mySeat());
  const full = isInvited() ? seats.length >= max_seats : isFull();
  const isBarred = barred.includes(view.me ?? "");
  // A rematch that everyone has come to, or a game against the computer, is started by the server.
  const allHere = isOverDays() ? seats.length === max_seats : !awaited?.length && hasEnough();
  const starting = isMatched() || (starts_itself && allHere);

  if (seatId !== undefined && !seats.some(({ id }) => id === seatId) && !leaving)
    toast(gettext("You no longer have a seat here, but you can watch."));
  if (seatId !== ownSeatId()) leaving = false;
  seatId = ownSeatId();

  setText("room-title", title());
  show("sit-form", !seated && !full && !isBarred);
  // Those awaited at a rematch may need its link. The invited have been sent for.
  const wantsMore = !full || (seated && view.table.is_rematch && awaited?.length);
  const invites = wantsMore && !starting && max_seats > 1;
  const needsName = seated && opening.nameless;
  show("invite", invites && !needsName);
  show("name-to-invite", invites && needsName);
  setText(
    "seat-count",
    gettext("%(taken)s of %(seats)s", { taken: seats.length, seats: max_seats }),
  );
  const rows = seats.map((seat) => ({
    seat,
    tags: roomTags(seat),
    removable: isMine(seat) ? seat.local : iAmHost(),
    claimable: !seated && canClaim(seat) && !myRequest(),
  }));
  redraw(byId("room-seats"), rows, () => rows.map(row));
  show("add-bot-row", iAmHost() && !full && !starting && view.table.kind !== "pad");
  show("change-settings", iAmHost() && !view.table.public && !starting);
  // A device with only other people's seats removes them one by one.
  show("leave", seatId !== undefined && !view.table.tournament);
  setText("leave", leaveLabel());
  // The first to come to a rematch is told who is awaited, in place of a button that is off.
  const early = isOverDays() ? hasEnough() && !starting : hasEnough() || !awaited?.length;
  const offerStart = iAmHost() && early;
  show("start", offerStart);
  enable("start", hasEnough());
  setText("start-note", startNote());
  show("room-status", !offerStart);
  setText("room-status", statusLine(seated, full, isBarred, starting));
});

/** The site has seated everyone, and starts the game once they have come. */
const isMatched = () => view.table.quick || Boolean(view.table.tournament);

const hasEnough = () => view.table.seats.length >= Math.min(2, view.table.max_seats);

/** A challenger who leaves has nothing to stay and watch. */
function isLeftWithInvitation() {
  const { seats, awaited, declined, is_rematch } = view.table;
  return !is_rematch && seats.every(isMine) && Boolean(awaited?.length || declined.length);
}

function leaveLabel() {
  if (!isLeftWithInvitation()) return gettext("Give up my seat");
  return view.table.awaited?.length
    ? gettext("Cancel the invitation")
    : gettext("Give up the table");
}

const hostName = () => hostSeat()?.name;

function title() {
  const host = hostName();
  if (view.table.quick) return gettext("You have a match");
  if (opening.tournament) {
    const { round, number } = opening.tournament;
    return gettext("Round %(round)s · Table %(number)s", { round, number });
  }
  const awaited = view.table.awaited ?? [];
  if (awaited.length && view.table.is_rematch) return gettext("Rematch");
  if (awaited.length && iAmHost())
    return gettext("You have invited %(names)s", { names: listText(awaited) });
  if (host && isInvited()) return gettext("%(name)s invites you to play", { name: isolated(host) });
  if (isInvited()) return gettext("The invitation was cancelled");
  if (iAmHost())
    return view.table.max_seats > 1 ? gettext("Your table") : gettext("A game on your own");
  return host ? gettext("%(name)s’s table", { name: isolated(host) }) : gettext("An empty table");
}

function startNote() {
  const { seats, awaited, rules } = view.table;
  if (!hasEnough())
    return rules.ending === "rounds" && !view.table.public
      ? gettext("to play alone, change Seats to “Just me”")
      : gettext("once someone joins you");
  if (seats.length === 1) return gettext("just you and the dice");
  return awaited?.length
    ? gettext("or wait for %(names)s", { names: listText(awaited) })
    : ngettext("with %(count)s player", "with %(count)s players", seats.length);
}

/** @param {boolean} seated @param {boolean} full @param {boolean} isBarred
 * @param {boolean} starting */
function statusLine(seated, full, isBarred, starting) {
  const { seats, awaited } = view.table;
  const missing = isMatched() ? seats.filter((s) => !s.arrived).map((s) => s.name) : awaited;
  if (isBarred) return gettext("The host has barred you from sitting here. You can still watch.");
  if (!seated && !isMatched()) {
    if (!full) return gettext("Or just stay here to watch.");
    return awaited?.length
      ? gettext("Every seat is taken or held. Stay to watch.")
      : gettext("Every seat is taken. Stay to watch.");
  }
  if (isOverDays() && !starting)
    return full && awaited?.length
      ? gettext("Waiting for %(names)s. You can close the page.", { names: listText(awaited) })
      : gettext("It starts when the seats are full. You can close the page.");
  if (missing?.length) return gettext("Waiting for %(names)s…", { names: listText(missing) });
  return starting
    ? gettext("Starting…")
    : gettext("Waiting for %(name)s to start the game…", { name: isolated(hostName() ?? "") });
}

/** @param {Seat} seat */
const roomTags = (seat) => [
  ...(seat.player && seat.player === view.table.host && !seat.local
    ? [pgettext("noun", "host")]
    : []),
  ...tagsOf(seat),
];

/** Asks first, if others would go too. @param {Seat} seat @param {string} question
 * @param {string} yes */
function mayUnseat(seat, question, yes) {
  const extras = () =>
    view.table.seats.filter((s) => !seat.local && s.local && s.player === seat.player);
  const note = () =>
    gettext("Those on the same device go too: %(names)s.", {
      names: listText(extras().map(({ name }) => name)),
    });
  return !extras().length || confirmed(question, note, yes);
}

/** @param {Seat} seat */
async function removeSeat(seat) {
  const question = gettext("Remove %(name)s?", { name: isolated(seat.name) });
  if (await mayUnseat(seat, question, gettext("Remove")))
    await sendOnce("remove", { seat_id: seat.id });
}

/** @param {{seat: Seat, tags: string[], removable: boolean, claimable: boolean}} parts */
function row({ seat, tags, removable, claimable }) {
  // Not an aria-label, in which a name can't be marked against translation.
  const spoken = withNodes(gettext("Remove %(name)s"), { name: inlineName(seat.name) });
  const remove = button(
    "button.quiet",
    () => removeSeat(seat),
    h("span", { "aria-hidden": true }, gettext("Remove")),
    h("span.unseen", {}, ...spoken),
  );
  return h(
    "li",
    {},
    isMine(seat) ? lookButton(seat) : avatarOf(seat),
    nameLabel(seat.name),
    ...tags.map(tag),
    removable && remove,
    claimable && button("button.quiet", () => claim(seat), gettext("That’s me")),
  );
}

/** @param {Seat} seat */
function lookButton(seat) {
  const words = gettext("Colour and avatar of %(name)s");
  const spoken = h("span.unseen", {}, ...withNodes(words, { name: inlineName(seat.name) }));
  return button("icon-button.own-look", () => chooseLook(seat), avatarOf(seat), spoken);
}
