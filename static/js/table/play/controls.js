/** Which controls a visitor has at the bottom of the table. Also redrawn on a timer. */

import { byId, setText, show } from "../../lib/dom.js";
import { isolated } from "../../lib/names.js";
import { gettext } from "../../lib/text.js";
import { canClaim, hasRoomForMe, myRequest } from "../seating/seat_requests.js";
import {
  iAmHost,
  isMine,
  isOverDays,
  keepsScore,
  mover,
  mySeats,
  onTick,
  shownTurns,
  view,
} from "../state/view.js";
import { canNudge } from "./absence.js";
import { offersSkip } from "./bots.js";

const CONTROLS = [
  "moves",
  "offer",
  "skips",
  "come-back",
  "nudge",
  "resume",
  "ask",
  "idle",
  "alone",
  "watching",
  "between-turns",
];
CONTROLS.push(...["pad-keys", "sitting-out"].filter((id) => document.getElementById(id)));

const isOnlyOneHere = () => !view.table.sheet && !view.presence?.watchers;

function wanted() {
  const { turn, seats, paused } = view.table;
  const mine = mySeats().filter((seat) => !seat.resigned);
  // Reactions are for other people.
  const alone = mine.length && seats.every((seat) => seat.bot || isMine(seat)) && isOnlyOneHere();
  const idle = isOverDays() && mine.length ? "between-turns" : alone ? "alone" : "idle";
  const otherwise = view.me ? idle : "watching";
  if (!mySeats().length && !myRequest() && (hasRoomForMe() || seats.some(canClaim))) return "ask";
  if (view.table.tournament && mySeats().some((s) => s.resigned && s.away)) return "sitting-out";
  if (!mine.length) return otherwise;
  if (paused) return iAmHost() ? "resume" : otherwise;
  const toMove = view.farkel ? seats[shownTurns().at(-1)?.seat ?? -1] : mover();
  if (mine.some((seat) => seat.away) || (isMine(mover()) && turn?.stand_in)) return "come-back";
  if (isMine(toMove)) return turn?.offer ? "offer" : "moves";
  if (offersSkip()) return "skips";
  return canNudge() && !isOverDays() ? "nudge" : otherwise;
}

/** On a score pad, whoever keeps the score may enter anyone's turn. @param {string} control */
const orPadKeys = (control) =>
  keepsScore() && ["moves", "idle"].includes(control) ? "pad-keys" : control;

function draw() {
  const shown = orPadKeys(wanted());
  for (const id of CONTROLS) show(id, id === shown);
  const first = { moves: "roll", offer: "afresh", skips: "skip" }[shown];
  if (first && document.activeElement === byId("stage") && byId("play").offsetParent) {
    byId(first).focus({ preventScroll: true });
  }
  setText("nudge-label", gettext("Nudge %(name)s", { name: isolated(mover()?.name ?? "") }));
}

onTick(draw);
