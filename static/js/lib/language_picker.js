/** Changing the language loads the page again, with all that had been typed on it. */

import { csrfHeader } from "./csrf.js";
import { all } from "./dom.js";
import { recallInTab, rememberInTab } from "./memory.js";
import { gettext } from "./text.js";
import { toast } from "./toast.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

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

/** @param {HTMLFormElement} form @param {string} language */
async function change(form, language) {
  const headers = { ...csrfHeader(), Accept: "application/json" };
  const request = { method: "POST", headers, body: new URLSearchParams({ language }) };
  const reply = await fetch(form.action, request).catch(() => null);
  if (!reply?.ok) return toast(gettext("The language couldn’t be changed. Try again."));
  if (document.querySelector("[data-shown-once]"))
    return toast(gettext("This page can’t be shown again, so the next will be in that language."));
  const answersAForm = "answersAForm" in form.dataset;
  const kept = fields().filter((field) => answersAForm || !isUntouched(field));
  const typed = Object.fromEntries(kept.map((field) => [keyOf(field), stateOf(field)]));
  rememberInTab("typed", { [location.pathname]: typed });
  // Reloading would send that form again.
  if (answersAForm) location.replace(location.pathname + location.search);
  else location.reload();
}

function typeAgain() {
  /** @type {Record<string, string | boolean> | undefined} */
  const typed = recallInTab("typed", Object())[location.pathname];
  if (!typed) return;
  rememberInTab("typed", null);
  for (const field of fields()) {
    const state = typed[keyOf(field)] ?? stateOf(field);
    if (state === stateOf(field) || (field.type === "radio" && !state)) continue;
    Object.assign(field, isTicked(field) ? { checked: state } : { value: state });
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
