/** Changing the language loads the page again, with all that had been typed on it. */

import { pointsText } from "../game/pieces.js";
import { csrfHeader } from "../lib/csrf.js";
import { all } from "../lib/dom.js";
import { gettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { carried, pack } from "./carried.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const PATIENCE_MS = 15_000;
// A password is never stored. What is `data-remembered` outlasts a reload anyway.
const FIELDS = "input:not([type=hidden], [type=password], [readonly], [data-remembered]), select";

const fields = () => /** @type {Field[]} */ (all(FIELDS));

/** @param {Field} field @returns {field is HTMLInputElement} */
const isTicked = (field) => ["radio", "checkbox"].includes(field.type);

/** @param {Field} field */
const keyOf = (field) => field.id || `${field.name} ${field.type === "radio" ? field.value : ""}`;

/** @param {Field} field */
const stateOf = (field) => (isTicked(field) ? field.checked : field.value);

/** What a page starts with may be worded for the old language. @param {Field} field */
const isUntouched = (field) =>
  field instanceof HTMLInputElement && field.type === "text" && field.value === field.defaultValue;

/** In French, an English "1,000" would read as one. @param {Field} field @param {string | boolean} state */
function regrouped(field, state) {
  if (field.inputMode !== "numeric" || !/^[1-9]\d{0,2}([,.\s]\d{3})+$/.test(`${state}`))
    return state;
  return pointsText(Number(`${state}`.replace(/\D/g, "")));
}

const answersAForm = all("form.languages[data-answers-a-form]").length > 0;

const typed = carried("typed", () => {
  const kept = fields().filter((field) => answersAForm || !isUntouched(field));
  return Object.fromEntries(kept.map((field) => [keyOf(field), stateOf(field)]));
});
const unfolded = carried("unfolded", () => all("details[id][open]").map(({ id }) => id));

/** The last language tapped, until the server has it. */
let wanted = "";

/** One request at a time, or a slip of the finger could overtake its correction. @param {string} url */
async function tellServer(url) {
  const headers = { ...csrfHeader(), Accept: "application/json" };
  let sent = "";
  let reply = null;
  while (sent !== wanted) {
    sent = wanted;
    const body = new URLSearchParams({ language: sent });
    const signal = AbortSignal.timeout(PATIENCE_MS);
    reply = await fetch(url, { method: "POST", headers, body, signal }).catch(() => null);
  }
  wanted = "";
  return reply?.ok;
}

/** @param {HTMLFormElement} form @param {string} language */
async function change(form, language) {
  const isUnderWay = Boolean(wanted);
  wanted = language;
  if (isUnderWay) return;
  if (!(await tellServer(form.action)))
    return toast(gettext("The language couldn’t be changed. Try again."));
  if (document.querySelector("[data-shown-once]"))
    return toast(gettext("This page can’t be shown again, so the next will be in that language."));
  pack();
  // Reloading would send that form again.
  if (answersAForm) location.replace(location.pathname + location.search);
  else location.reload();
}

function typeAgain() {
  for (const id of unfolded ?? []) document.getElementById(id)?.setAttribute("open", "");
  if (!typed) return;
  for (const field of fields()) {
    const state = typed[keyOf(field)] ?? stateOf(field);
    if (state === stateOf(field) || (field.type === "radio" && !state)) continue;
    Object.assign(field, isTicked(field) ? { checked: state } : { value: regrouped(field, state) });
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

for (const form of /** @type {HTMLFormElement[]} */ (all("form.languages"))) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const language = event.submitter?.getAttribute("value");
    if (language) change(form, language);
  });
}
// After the page's own scripts, which must hear of it.
addEventListener("load", typeAgain);
