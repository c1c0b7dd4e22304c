/** The rules form: it asks only what applies, sums up each group, and shares a link. */

import { copyLink } from "../lib/clipboard.js";
import { all, byId, onPress, setText, show } from "../lib/dom.js";
import { gettext, ngettext, pgettext } from "../lib/text.js";
import "./checking.js";
import {
  applies,
  bare,
  changedFrom,
  inputOf,
  lengths,
  names,
  problemOf,
  queryOf,
  questionOf,
  ruleSet,
  setProblem,
  unfold,
  whenChanged,
} from "./fields.js";
import { setByHand, shownSet } from "./presets.js";

const readLink = /** @type {HTMLAnchorElement} */ (byId("read-rules"));
const logInLink = /** @type {HTMLAnchorElement | null} */ (document.getElementById("to-save"));

// What a screen reader says for the pencil that setup.css puts beside a changed rule.
const pencil = pgettext("read out after a house rule", "changed");
document.body.style.setProperty("--changed", JSON.stringify(`, ${pencil}`));

const changes = () => changedFrom().filter(applies);

/** @param {string} name @param {boolean} isChanged */
function drawQuestion(name, isChanged) {
  const question = questionOf(name);
  const input = inputOf(name);
  // One that is wrong or empty would stop the form, so it stays until it has been put right.
  const needsMending = problemOf(name) || !input.value.trim() || input === document.activeElement;
  question.hidden = !applies(name) && !needsMending;
  question.classList.toggle("changed", isChanged);
  for (const usual of all("[data-amount]", question)) {
    usual.setAttribute("aria-pressed", `${bare(usual.dataset.amount ?? "") === bare(input.value)}`);
  }
}

/** What a field's answer adds to the summary of its group. @param {string} name */
function said(name) {
  const input = inputOf(name);
  if (input.type === "radio") return input.dataset.says;
  const amount = input.value.trim();
  if (/^0*$/.test(amount)) return "";
  return questionOf(name).dataset.says?.replace("%(points)s", () => amount);
}

/** @param {HTMLElement} summary */
function drawSummary(summary) {
  const group = /** @type {HTMLElement} */ (summary.closest("details"));
  const fields = all("[data-question]", group).map(({ dataset }) => dataset.question ?? "");
  const answers = fields.filter(applies).map(said).filter(Boolean);
  summary.textContent = answers.join(" · ") || (summary.dataset.otherwise ?? "");
}

/** A preset's own words may be untrue once it is changed. @param {boolean} isChanged */
function blurb(isChanged) {
  const { dataset, parentElement } = inputOf("preset");
  const preset = parentElement?.textContent ?? "";
  return isChanged
    ? gettext("%(preset)s, with the house rules marked below.", { preset })
    : (dataset.blurb ?? "");
}

function draw() {
  const set = shownSet();
  const changed = changes().filter((name) => !lengths.includes(name));
  for (const name of names) drawQuestion(name, changed.includes(name));
  for (const summary of all(".answers", ruleSet)) drawSummary(summary);
  ruleSet.classList.toggle("shows-saved", Boolean(set));
  setText("blurb", set?.line ?? blurb(changed.length > 0));
  setText("changes", ngettext("%(count)s changed", "%(count)s changed", changed.length));
  show("changes", changed.length);
  readLink.search = `${queryOf(changes())}`;
  const next = `${location.pathname}${readLink.search}`;
  if (logInLink) logInLink.search = `${new URLSearchParams({ next })}`;
}

for (const name of names) {
  for (const usual of all("[data-amount]", questionOf(name))) {
    onPress(usual, () => setByHand(name, usual.dataset.amount ?? ""));
  }
  if (inputOf(name).type === "radio") {
    questionOf(name).addEventListener("input", () => setProblem(name, undefined));
  }
}
// The browser can't point at an empty field while it is folded away.
ruleSet.addEventListener("invalid", ({ target }) => unfold(/** @type {Element} */ (target)), true);
onPress("share-rules", () => copyLink(`${byId("share-rules").dataset.page}${readLink.search}`));
whenChanged(draw);
