/** Asks what to do with an edit that the rules refuse, or that the sheet has overtaken. */

import { pointsText } from "../../game/pieces.js";
import { button, byId, redraw, setText, show } from "../../lib/dom.js";
import { gettext, ngettext, pgettext } from "../../lib/text.js";
import { mayCorrect, onUpdate, view } from "../state/view.js";
import { entriesOf, entryText, nameOf, totalText } from "./entries.js";
import { correct, correcting } from "./keypad.js";
import { dropAll, dropHeld, held, replaceHeld, retryHeld, waiting } from "./outbox.js";

/** @import { Refused } from "../../types.js" */
/** @import { Waiting } from "./outbox.js" */
/** @typedef {[label: string, choose: () => void]} Answer */
/** The first answer is the likeliest. @typedef {{text: string, answers: Answer[]}} Question */

onUpdate(() => {
  const edit = correcting() ? undefined : held();
  const wasHidden = byId("pad-question").hidden;
  show("pad-question", edit);
  if (!edit) return;
  const { text, answers } = edit.refusal ? refused(edit, edit.refusal) : overtaken(edit);
  const count = waiting().length;
  const all = ngettext("Discard %(count)s entry", "Discard all %(count)s entries", count);
  if (count > 1 && edit.refusal?.code !== "cannot_bank") answers.push([all, dropAll]);
  setText("pad-question-text", text);
  redraw(byId("pad-answers"), [edit.id, view.newest.version, answers], () =>
    answers
      .map(([label, choose], n) => button(n ? "button" : "button.primary", choose, label))
      .reverse(),
  );
  if (wasHidden) byId("pad-question").focus({ preventScroll: true });
});

/** @param {Waiting} edit @param {Refused} refusal @returns {Question} */
function refused(edit, { code, reason, params = {}, message }) {
  const { seat, entry, onto, id } = edit;
  const stands = () => waiting()[0]?.id === id;
  /** @type {Answer} */
  const change = [
    gettext("Change the total"),
    () => correct({ seat, was: edit.points, stands, save: retryHeld }),
  ];
  const own = code === "cannot_bank" || (params.cause && params.entry === entry);
  const why = whyNot(`${params.cause ?? reason}`, Number(params.points)) ?? message;
  if (own) {
    const values = { name: nameOf(seat), points: pointsText(edit.points), why };
    return {
      text: gettext("%(name)s can’t bank %(points)s. %(why)s", values),
      answers: [[gettext("Count it as a farkel"), () => retryHeld(0)], change, discard()],
    };
  }
  if (code !== "cannot_amend") {
    return {
      text: message,
      answers: [discard(), [gettext("Try again"), () => retryHeld(edit.points)]],
    };
  }
  const later = params.cause && onto[Number(params.entry)];
  const text = later
    ? gettext(
        "Then %(name)s couldn’t have banked %(points)s later on. %(why)s Correct that first.",
        {
          name: nameOf(later[0]),
          points: pointsText(later[1]),
          why,
        },
      )
    : message;
  return { text, answers: [discard(), change] };
}

/** @param {string} reason @param {number} needed */
function whyNot(reason, needed) {
  const values = { points: pointsText(needed) };
  /** @type {Record<string, string | undefined>} */
  const sentences = {
    opening: gettext("It takes %(points)s in one turn to get on the board.", values),
    min_bank: gettext("Every bank has to be %(points)s or more.", values),
    beat_leader: gettext("It takes %(points)s to pass the leader.", values),
    exact: gettext("It takes exactly %(points)s to land on the target.", values),
    past_target: gettext("More than %(points)s goes past the target.", values),
  };
  return sentences[reason];
}

/** @param {Waiting} edit @returns {Question} */
function overtaken({ type, seat, points, entry, onto }) {
  const { turn } = view.newest;
  const now = entriesOf(view.newest);
  const at = type === "enter" ? onto.length : (entry ?? onto.length - 1);
  const there = now[at]?.[0] === seat ? now[at] : undefined;
  const values = { name: nameOf(seat), total: totalText(points) };
  const mine = {
    enter: gettext("You entered %(total)s for %(name)s.", values),
    amend: gettext("You corrected a turn of %(name)s’s to %(total)s.", values),
    undo: gettext("You took back %(total)s from %(name)s.", values),
  }[type];
  const mayEdit = mayCorrect(view.newest);
  const shown = there ?? now.at(-1);
  const changed = shown
    ? gettext("But now the sheet says: %(entry)s.", { entry: entryText(shown) })
    : gettext("But now the sheet is empty.");
  const tooLate = !turn && (!mayEdit || (type === "enter" && !there));
  const news = tooLate ? gettext("But the game is over.") : changed;

  const answers = [discard()];
  if (mayEdit && type === "undo" && there && at === now.length - 1) {
    answers.push([
      pgettext("an entry on the score sheet", "Take it back"),
      () => replaceHeld({ type, seat, points }),
    ]);
  }
  if (mayEdit && type !== "undo" && there && there[1] !== points) {
    const amend = () => replaceHeld({ type: "amend", entry: at, seat, points });
    answers.push([gettext("Correct it to %(total)s", values), amend]);
  }
  if (mayEdit && type === "enter" && turn) {
    const label = gettext("Enter %(total)s for %(name)s", { ...values, name: nameOf(turn.seat) });
    answers.push([label, () => replaceHeld({ type, seat: turn.seat, points })]);
  }
  return { text: [mine, news].join(" "), answers };
}

/** @returns {Answer} */
const discard = () => [gettext("Discard it"), dropHeld];
