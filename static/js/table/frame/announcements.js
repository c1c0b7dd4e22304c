/** Announces what has just happened, with a banner and with a sentence for screen readers. */

import { diceText, pointsText } from "../../game/pieces.js";
import { byId, setText } from "../../lib/dom.js";
import { isolated } from "../../lib/names.js";
import { gettext, ngettext } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { lastRoundCall, roundText } from "../play/lines.js";
import { isMe, isMine, mover, view } from "../state/view.js";

/** @import { GameEvent } from "../../types.js" */

let bannerTimer = 0;

/** @param {string} text @param {string} kind */
export function showBanner(text, kind, ms = 1400) {
  setText("banner", text);
  byId("banner").dataset.kind = kind;
  clearTimeout(bannerTimer);
  bannerTimer = setTimeout(() => setText("banner", ""), ms);
}

/** @param {string} name */
export const droppedText = (name) =>
  view.table.tournament
    ? gettext("The organiser removed %(name)s.", { name: isolated(name) })
    : gettext("The host dropped %(name)s.", { name: isolated(name) });

/** @param {GameEvent[]} events @param {number | null} round one that they have begun */
export function announce(events, round) {
  if (!events.length) return;
  for (const { type, by, seat } of events) {
    const name = view.table.seats[seat ?? 0]?.name ?? "";
    if (type === "resigned" && by === "host") toast(droppedText(name));
  }
  const mayAct = view.table.sheet ? mover() : isMine(mover());
  const myTurnBegins = mayAct && !view.table.turn?.dice.length;
  const turn = isMe(mover())
    ? gettext("Your turn.")
    : gettext("%(name)s’s turn.", { name: isolated(mover()?.name ?? "") });
  const news = [
    ...events.map(sentence),
    round && gettext("%(round)s.", { round: roundText(round) }),
    myTurnBegins && turn,
    offerSentence(),
  ];
  setText("announcer", news.filter(Boolean).join(" "));
}

function offerSentence() {
  const offer = view.table.turn?.offer;
  if (!offer) return "";
  return ngettext(
    "On offer: %(points)s, with %(count)s die to roll.",
    "On offer: %(points)s, with %(count)s dice to roll.",
    offer.dice,
    { points: pointsText(offer.points) },
  );
}

/** @param {GameEvent} event */
function sentence({ type, seat, reason, by, dice = [], points = 0 }) {
  const name = seat === null ? gettext("Nobody") : isolated(view.table.seats[seat]?.name ?? "");
  const values = { name, dice: diceText(dice), points: pointsText(points) };
  /** @type {Record<string, string>} */
  const sentences = {
    started: gettext("The game begins with %(name)s.", values),
    kept: gettext("%(name)s keeps %(dice)s for %(points)s.", values),
    rolled: gettext("%(name)s rolls %(dice)s.", values),
    banked: gettext("%(name)s banks %(points)s.", values),
    piggyback: gettext("%(name)s takes the %(points)s on offer.", values),
    farkel:
      reason === "past_target"
        ? gettext("Farkel! That roll would go past the target.")
        : view.table.sheet || by === "bot"
          ? gettext("%(name)s farkels.", values)
          : gettext("Farkel!"),
    penalty: gettext("That costs %(points)s.", values),
    undone: points
      ? gettext("%(name)s’s %(points)s is taken back.", values)
      : gettext("%(name)s’s farkel is taken back.", values),
    amended: points
      ? gettext("%(name)s’s turn is corrected to %(points)s.", values)
      : gettext("%(name)s’s turn is corrected to a farkel.", values),
    reopened: gettext("The game is not over after all."),
    last_round: lastRoundCall(),
    joined: gettext("%(name)s joins the game.", values),
    resigned: gettext("%(name)s resigns.", values),
    ended: seat === null ? gettext("The game is over, with no winner.") : victory(name),
  };
  return sentences[type] ?? "";
}

/** @param {string} name */
function victory(name) {
  const { seats } = view.table;
  return seats.length === 1
    ? gettext("The game is over. Final score: %(points)s.", { points: pointsText(seats[0].score) })
    : gettext("%(name)s wins.", { name });
}
