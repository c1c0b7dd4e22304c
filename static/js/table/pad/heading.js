/** The pad's words: whose turn it is, what they need, and the latest entry. */

import { pointsText, roundOfText } from "../../game/pieces.js";
import { byId, h, redraw, setText } from "../../lib/dom.js";
import { inlineName } from "../../lib/names.js";
import { gettext, ngettext, withNodes } from "../../lib/text.js";
import { joined, lastRoundText } from "../play/lines.js";
import { onUpdate, view } from "../state/view.js";
import { entryText, totalText } from "./entries.js";
import { correcting, nextSeat } from "./keypad.js";
import { expectedEntries, held, waiting } from "./outbox.js";

onUpdate(() => {
  const [correction, decision] = [correcting(), held()];
  const seat = correction?.seat ?? decision?.seat ?? nextSeat();
  const { seats, turn } = view.newest;
  if (seat === undefined) return;
  const { name } = seats[seat];
  const mending = correction || (decision && decision.type !== "enter");
  const text = mending ? gettext("Correct %(name)s") : gettext("%(name)s’s turn");
  redraw(byId("pad-headline"), [name, text], () =>
    withNodes(text, { name: inlineName(name) }).map((part) =>
      typeof part === "string" ? h("span", {}, part) : part,
    ),
  );
  const ahead = waiting().length > 0 && view.connection !== "live";
  Object.assign(byId("table").dataset, { ahead, lastRound: typeof turn?.to_beat === "number" });
  setText("pad-goal", mending || seat !== turn?.seat ? "" : goal());
  // The table announces what the server has. Without it, this line has to speak.
  byId("pad-latest").setAttribute("aria-live", ahead ? "polite" : "off");
  setText("pad-latest", latest());
});

function goal() {
  const { turn, seats, rules } = view.newest;
  if (!turn) return "";
  const { score } = seats[turn.seat];
  const floor = turn.bank_floor;
  if (turn.to_lead) {
    return joined(
      lastRoundText(),
      gettext("needs %(points)s to lead", { points: pointsText(turn.to_lead) }),
    );
  }
  if (turn.to_beat !== null) return joined(lastRoundText(), gettext("in the lead"));
  const opening =
    floor.reason === "opening" &&
    floor.points > 0 &&
    gettext("%(points)s to get on the board", { points: pointsText(floor.points) });
  if (turn.round) {
    const { seats, tournament } = view.table;
    const round = roundOfText(turn.round, rules.rounds, seats.length, !!tournament);
    return [round, opening].filter(Boolean).join(" · ");
  }
  const values = { points: pointsText(rules.target - score) };
  if (opening) return opening;
  return turn.ceiling === null
    ? gettext("%(points)s to go", values)
    : gettext("Exactly %(points)s to go", values);
}

function latest() {
  const [correction, entry, unsent] = [correcting(), expectedEntries().at(-1), waiting().length];
  if (correction) return gettext("It was %(total)s", { total: totalText(correction.was) });
  const behind = view.connection === "live" ? 0 : unsent;
  const note = ngettext("%(count)s waiting to send", "%(count)s waiting to send", behind);
  const { sheet } = view.newest;
  const fine = !unsent && sheet?.at(-1)?.type === "penalty" && sheet.at(-1)?.points;
  return [
    entry ? entryText(entry) : gettext("Roll, then enter the turn"),
    fine && gettext("penalty %(points)s", { points: pointsText(fine) }),
    behind && note,
  ]
    .filter(Boolean)
    .join(" · ");
}
