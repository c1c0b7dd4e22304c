/** The two lines of words on the felt: where the mover stands, and what the dice come to. */

import { keepName } from "../../game/keep_names.js";
import { pointsText, roundOfText } from "../../game/pieces.js";
import { gettext, ngettext } from "../../lib/text.js";
import { timeLeftText } from "../../lib/time_left.js";
import { isMe, isMine, isOffline, isOverDays, mover, view } from "../state/view.js";
import { pickedKeep, refusedKeep, wins } from "./picking.js";

/** @import { PlayedTurn } from "../../game/turns.js" */
/** @import { Keep, Turn } from "../../types.js" */
/** @import { Scene } from "./scene.js" */
/** A `name` goes where the text has `%(name)s`.
 * @typedef {{name?: string, text: string, tone?: "good" | "bad"}} Line */

/** @param {(string | false)[]} parts */
export const joined = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {Turn} turn */
export const isLastRound = ({ round, to_beat }) =>
  round === null ? to_beat !== null : round === view.table.rules.rounds;

/** A tournament has rounds of its own, so at its tables these two speak of turns. */
export const lastRoundText = () =>
  view.table.tournament ? gettext("Last turn") : gettext("Last round");

export const lastRoundCall = () =>
  view.table.tournament || view.table.seats.length === 1
    ? gettext("Last turn!")
    : gettext("Last round!");

/** @param {number} round */
export const roundText = (round) =>
  roundOfText(round, view.table.rules.rounds, view.table.seats.length, !!view.table.tournament);

export function subline() {
  const { turn, rules } = view.table;
  const seat = mover();
  if (!turn || !seat) return "";
  if (turn.all_away) return gettext("Waiting for someone to come back");
  if (turn.nudged)
    return isMine(seat)
      ? gettext("Nudge! Still there?")
      : gettext("Nudged: a stand-in is on its way");
  // In a game of so many rounds, the leader has a last turn too.
  if (turn.to_beat !== null && (turn.round === null || (turn.to_lead && turn.to_beat > 0)))
    return joined(
      lastRoundText(),
      gettext("%(points)s to beat", { points: pointsText(turn.to_beat) }),
    );
  if (turn.stand_in) return gettext("A stand-in is playing");
  if (isOverDays() && turn.seconds_left !== null && isOffline(seat))
    return gettext("Has %(time)s to play", { time: timeLeftText(turn.seconds_left, "long") });
  if (isOffline(seat)) return gettext("Not connected just now");
  if (turn.round !== null) {
    const isLast = isLastRound(turn) && rules.rounds > 1 && view.table.seats.length > 1;
    return isLast && !view.table.tournament ? gettext("Last round") : roundText(turn.round);
  }
  const { reason, points } = turn.bank_floor;
  if (reason === "opening" && points)
    return gettext("%(points)s to get on the board", { points: pointsText(points) });
  if (turn.ceiling !== null) return exactlyToGo(turn.ceiling, turn);
  return gettext("%(points)s to go", { points: pointsText(rules.target - seat.score) });
}

/** Counted down through the turn, since every keep has to fit. @param {number} ceiling
 * @param {Turn} turn */
function exactlyToGo(ceiling, turn) {
  const atStake = turn.points + (pickedKeep()?.points ?? 0);
  const values = { points: pointsText(ceiling - atStake) };
  if (atStake === ceiling) return gettext("Right on the target");
  return atStake
    ? gettext("Exactly %(points)s more", values)
    : gettext("Exactly %(points)s to go", values);
}

/** @param {Scene} now @returns {Line} */
export function caption({ ended, over }) {
  const { turn, seats } = view.table;
  if (view.farkel === "landing") return { text: "" };
  if (ended) return howItEnded(ended);
  if (!turn) return { text: "" };
  if (!turn.dice.length) {
    const first = seats.length > 1 ? gettext("You go first") : gettext("Score all that you can");
    return { text: isMe(mover()) ? first : "" };
  }
  const [keep, refused] = [pickedKeep(), refusedKeep()];
  if (refused) return { text: joined(worth(refused), gettext("past the target")), tone: "bad" };
  if (keep) {
    const hot = keep.dice.length === turn.dice.length && !wins(keep);
    return { text: joined(worth(keep), hot && gettext("Hot dice!")), tone: "good" };
  }
  if (!isMine(mover())) return { text: isOffline(seats[turn.seat]) ? "" : gettext("Choosing…") };
  const winning = turn.keeps.find(wins);
  if (winning)
    return { text: gettext("Keep %(points)s to win", { points: pointsText(winning.points) }) };
  return over.includes(true)
    ? { text: gettext("Tap the bright dice. Those marked “over” would pass the target") }
    : { text: gettext("Tap the dice you want to keep") };
}

/** @param {Keep} keep */
const worth = (keep) => `${keepName(keep)} = ${pointsText(keep.points)}`;

/** @param {PlayedTurn} turn @returns {Line} */
function howItEnded({ seat, outcome, points, penalty, overshot }) {
  const player = view.table.seats[seat];
  const [me, name] = [isMe(player), player.name];
  const values = { points: pointsText(points) };
  if (outcome === "banked") return { name, text: banked(me, values), tone: "good" };
  if (outcome === "resigned")
    return { name, text: me ? gettext("You resigned") : gettext("%(name)s resigned") };
  if (!outcome) return { text: "" };
  const plain = me ? gettext("You farkelled") : gettext("%(name)s farkelled");
  const costly = me
    ? gettext("You farkelled and lost %(points)s", values)
    : gettext("%(name)s farkelled and lost %(points)s", values);
  const tooMuch = joined(
    me
      ? gettext("Your roll would pass the target")
      : gettext("%(name)s’s roll would pass the target"),
    points > 0 && gettext("%(points)s lost", values),
  );
  const fine = penalty > 0 && gettext("penalty %(points)s", { points: pointsText(penalty) });
  return { name, text: joined(overshot ? tooMuch : points ? costly : plain, fine), tone: "bad" };
}

/** @param {boolean} me @param {{points: string}} values */
function banked(me, values) {
  const left = view.table.turn?.offer?.dice;
  if (!left)
    return me
      ? gettext("You banked %(points)s", values)
      : gettext("%(name)s banked %(points)s", values);
  return me
    ? ngettext(
        "You banked %(points)s and left %(count)s die",
        "You banked %(points)s and left %(count)s dice",
        left,
        values,
      )
    : ngettext(
        "%(name)s banked %(points)s and left %(count)s die",
        "%(name)s banked %(points)s and left %(count)s dice",
        left,
        values,
      );
}
