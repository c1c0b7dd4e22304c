/** The solver's part of the first screen: how much was luck, and the habit that cost most. */

import { byId, h, redraw, show } from "../lib/dom.js";
import { gettext, percentText } from "../lib/text.js";
import { decisionAt } from "./analysis.js";
import { linkTo, moveWith, onUpdate, subject, view } from "./game.js";
import { pictured } from "./pictured_move.js";

/** @import { Analysis, SeatReview } from "./analysis.js" */

onUpdate(() => {
  const { analysis } = view;
  if (!analysis) return;
  const review = analysis.seats[subject];
  redraw(byId("story"), "once", () => [luck(analysis, review), habit(review)]);
  show("try-again", analysis.can_try_again);
  show("practise", !analysis.can_try_again);
});

/** @param {Analysis} analysis @param {SeatReview} review */
function luck({ luck_share: share, exact }, { summary }) {
  const title = share === null ? gettext("Luck") : shareText(Math.round(share * 100), exact);
  return h(
    "div.stack",
    { id: "luck" },
    h("h2", {}, title),
    share !== null && bar(share),
    h("p", {}, summary),
  );
}

/** @param {number} percent of the win that came from the dice @param {boolean} exact */
function shareText(percent, exact) {
  if (percent === 100) return gettext("Luck decided it");
  if (percent === 0) return gettext("Skill decided it");
  const values = { luck: percentText(percent), skill: percentText(100 - percent) };
  return exact
    ? gettext("%(luck)s luck, %(skill)s skill", values)
    : gettext("About %(luck)s luck, %(skill)s skill", values);
}

/** @param {number} share */
function bar(share) {
  const element = h("div.luck-bar");
  element.style.setProperty("--luck", `${share * 100}%`);
  return element;
}

/** @param {SeatReview} review */
function habit({ habit, habit_at: n }) {
  const worst = n === null ? undefined : decisionAt(n);
  const title = gettext("See the costliest in the replay");
  return h(
    "div.stack",
    { id: "habit" },
    h("h2", {}, worst ? gettext("The costliest habit") : gettext("Decisions")),
    h("p", {}, habit),
    worst && h("a.example", { href: linkTo(moveWith(worst.n)), title }, pictured(worst)),
  );
}
