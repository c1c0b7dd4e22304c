/** After the end: who won, and the rematch. */

import { avatarOf, listText, nameLabel, pointsText, tag } from "../../game/pieces.js";
import { shareResultOn } from "../../game/share_result.js";
import { byId, h, onPress, prefersStillness, redraw, setText, show } from "../../lib/dom.js";
import { inlineName, isolated } from "../../lib/names.js";
import { between } from "../../lib/random.js";
import { gettext, ngettext, numberText, withNodes } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { droppedText } from "../frame/announcements.js";
import { outTag, whoTags } from "../play/seats.js";
import { socket } from "../state/server.js";
import {
  isMe,
  isMine,
  isOver,
  mySeat,
  mySeats,
  onUpdate,
  opening,
  shownTurns,
  update,
  view,
  wasDropped,
} from "../state/view.js";

/** @import { Seat } from "../../types.js" */

const BACK_TO_QUEUE_MS = 2500;
/** The rematch has no seat for this device, but is still the place to be. */
const ONLY_TO_WATCH = ["wrong_status", "cannot_claim", "table_full", "barred"];

/** @type {Record<string, string>} */
const CLOSED_BECAUSE = {
  no_show: gettext("A player didn’t turn up."),
  no_people: gettext("Everyone has left the game."),
  host: view.table.tournament
    ? gettext("The organiser ended the game. Places go by the scores.")
    : gettext("The host ended the game early."),
  operator: gettext("The site’s operator ended the game."),
  idle: gettext("Nothing happened here for a long time."),
};

/** The version at which this player joined the rematch. Its snapshot has the rematch's code. */
let joinedAt = Number.POSITIVE_INFINITY;
let asking = false;
/** Of every seat that has been on this page. @type {Set<number>} */
const seatsHad = new Set();
let endShown = isOver(opening.table);

// A daily game has neither. Its link is closed to others, and it is played once.
const canShare = "canShare" in byId("result").dataset;
const hasRematch = "hasRematch" in byId("result").dataset;

shareResultOn("share-result", () => view.table);
onPress("rematch", async () => {
  if (asking) return;
  asking = true;
  const reply = await socket.command("rematch");
  asking = false;
  if (reply.type === "ack") joinedAt = reply.version;
  else if (ONLY_TO_WATCH.includes(reply.code)) joinedAt = 0;
  else toast(reply.message);
  update();
});

onUpdate(() => {
  const { seats, winner, rematch, tally } = view.table;
  if (view.newest.version >= joinedAt && view.newest.rematch) {
    joinedAt = Number.POSITIVE_INFINITY;
    // This table's address leads on to the rematch, so Back would only come here again.
    location.replace(`/t/${view.newest.rematch}`);
  }
  for (const { id } of mySeats()) seatsHad.add(id);
  // A correction on a score pad can reopen the game.
  if (!isOver(view.table)) endShown = false;
  if (view.farkel || !isOver(view.table)) return;

  const played = view.events[0]?.type === "started";
  const victor = winner === null ? null : seats[winner];
  byId("result").classList.toggle("won", victor !== null);
  redraw(byId("victor"), victor?.id ?? null, () => [victor && avatarOf(victor)]);
  const alone = played && seats.length === 1;
  redraw(byId("verdict"), [victor?.name, played, alone && seats[0].score], () =>
    alone ? [finalScore(seats[0])] : verdict(victor, played),
  );
  setText("verdict-note", alone ? soloNote(seats[0]) : verdictNote(victor));
  show("standings", !alone);
  const ranked = [...seats].sort(
    (a, b) => (a.place ?? 0) - (b.place ?? 0) || +a.resigned - +b.resigned || b.score - a.score,
  );
  redraw(byId("standings"), [ranked, played], () => (played ? ranked.map(row) : []));

  const keen = seats.filter((seat) => seat.in_rematch && !isMine(seat)).map((seat) => seat.name);
  const moved = opening.plays_elsewhere || seats.some(({ id }) => seatsHad.has(id));
  // Another day, the old device may be the only one at hand.
  const elsewhere = moved && !mySeat() && !opening.long_ago && hasRematch;
  const invited = mySeat() || (opening.belongs && !view.table.public && !elsewhere);
  const again = opening.long_ago || alone ? gettext("Play again") : gettext("Rematch");
  show("review", played);
  show("share-result", played && canShare);
  show("rematch", played && invited && hasRematch);
  show("follow-rematch", rematch && !invited);
  byId("follow-rematch").setAttribute("href", `/t/${rematch}`);
  show("left-out", played && opening.outsider && hasRematch);
  const watched = played && !invited && !elsewhere && !opening.outsider;
  show("stay", watched && hasRematch && !rematch && !opening.long_ago);
  show("plays-elsewhere", played && elsewhere);
  const isGuest = mySeat()?.kind === "guest" && !opening.has_account;
  show("keep-games", played && isGuest && !view.table.tournament);
  show("tally", tally && !alone);
  redraw(byId("tally-list"), tally, () => tally?.map(tallyEntry) ?? []);
  setText(
    "rematch-label",
    mySeat()?.in_rematch && !opening.long_ago && !alone ? gettext("Go to the rematch") : again,
  );
  const note = ngettext("%(names)s is in", "%(names)s are in", keen.length, {
    names: listText(keen),
  });
  const same = view.table.sheet
    ? gettext("same rules, new sheet")
    : gettext("same rules, new dice");
  setText("rematch-note", keen.length && !opening.long_ago ? note : same);

  if (endShown || view.events.length < view.table.event_count) return;
  endShown = true;
  if (victor && !alone && (isMine(victor) || !mySeat())) confetti(victor);
  if (wasLetDown()) setTimeout(() => location.replace("/"), BACK_TO_QUEUE_MS);
});

const reason = () => view.events.findLast((event) => event.type === "ended")?.reason ?? "";

const wasLetDown = () => reason() === "no_show" && Boolean(mySeat());

/** @param {Seat | null} victor @param {boolean} played */
function verdict(victor, played) {
  if (!victor && played && view.table.tournament) return [gettext("Ended early")];
  if (!victor)
    return [
      played
        ? gettext("No winner")
        : view.table.quick
          ? gettext("Called off")
          : gettext("Table closed"),
    ];
  return isMe(victor)
    ? [gettext("You win!")]
    : withNodes(gettext("%(name)s wins!"), { name: inlineName(victor.name) });
}

/** @param {Seat} seat */
const finalScore = ({ score }) =>
  ngettext("%(points)s point", "%(points)s points", score, { points: pointsText(score) });

/** @param {Seat} seat */
function soloNote(seat) {
  if (seat.resigned)
    return isMe(seat)
      ? gettext("You resigned.")
      : gettext("%(name)s resigned.", { name: isolated(seat.name) });
  if (view.table.winner === null) return CLOSED_BECAUSE[reason()] ?? "";
  const banks = shownTurns().map(({ outcome, points }) => (outcome === "banked" ? points : 0));
  const best = Math.max(0, ...banks);
  const played = ngettext("in %(count)s round", "in %(count)s rounds", view.table.rules.rounds);
  const bestTurn = gettext("best turn %(points)s", { points: pointsText(best) });
  return best && banks.length > 1 ? [played, bestTurn].join(" · ") : played;
}

/** @param {Seat | null} victor */
function verdictNote(victor) {
  if (wasLetDown())
    return gettext("A player didn’t turn up. You’re back at the front of the queue.");
  if (!victor) return CLOSED_BECAUSE[reason()] ?? "";
  const second = view.table.seats.find((seat) => seat.place === 2);
  if (second && wasDropped(second)) return droppedText(second.name);
  if (!second || second.resigned) {
    return isMe(second)
      ? gettext("You resigned.")
      : gettext("%(name)s resigned.", { name: isolated(second?.name ?? "") });
  }
  const lead = victor.score - second.score;
  const values = { points: pointsText(victor.score), lead: pointsText(lead) };
  return lead
    ? ngettext(
        "%(points)s point, %(lead)s ahead",
        "%(points)s points, %(lead)s ahead",
        victor.score,
        values,
      )
    : ngettext(
        "%(points)s point, reached first",
        "%(points)s points, reached first",
        victor.score,
        values,
      );
}

/** @param {Seat} seat */
function row(seat) {
  const tags = [...whoTags(seat), seat.resigned && outTag(seat)];
  const name = nameLabel(seat.name);
  const hasProfile = !seat.local && (seat.kind === "account" || seat.kind === "program");
  return h(
    "li",
    {},
    h("span.rank", {}, seat.place ? numberText(seat.place) : "–"),
    avatarOf(seat),
    h(
      "span.entry",
      {},
      hasProfile ? h("a", { href: `/players/${seat.player}` }, name) : name,
      h(
        "span.notes",
        {},
        ...tags.map((text) => text && tag(text)),
        seat.rating && ratingChange(seat.rating),
      ),
    ),
    h("span.number", {}, pointsText(seat.score)),
  );
}

/** @param {NonNullable<Seat["rating"]>} rating */
function ratingChange({ before, after, provisional }) {
  if (before === after) return tag(gettext("rating unchanged"));
  const change = `${after < before ? "−" : "+"}${numberText(Math.abs(after - before))}`;
  const title = provisional ? gettext("Provisional rating") : gettext("Rating");
  return h(
    "span.rating",
    { title },
    `${numberText(after)}${provisional ? "?" : ""} `,
    h("b", {}, change),
  );
}

/** @param {{name: string, wins: number}} entry */
const tallyEntry = ({ name, wins }) =>
  h("li", {}, nameLabel(name), h("b.number", {}, numberText(wins)));

/** @param {Seat} victor */
function confetti(victor) {
  if (prefersStillness()) return;
  for (let i = 0; i < 48; i++) {
    const colour = i % 3 ? victor.colour : "gold";
    const piece = byId("podium").appendChild(h("i.confetti", { "data-colour": colour }));
    piece.style.left = `${between(0, 100)}%`;
    const landed = {
      top: "100%",
      rotate: `${between(-720, 720)}deg`,
      translate: `${between(-40, 40)}px`,
    };
    const timing = { duration: between(1400, 2600), delay: between(0, 900), easing: "ease-in" };
    piece.animate([landed], timing).onfinish = () => piece.remove();
  }
}
