/** The organiser's form: it keeps its outline up to date, and says which zone the start is in. */

import { byId, inputById, setText } from "../lib/dom.js";

const PAUSE_MS = 200;
const NOT_ABOUT_THE_FORMAT = ["csrfmiddlewaretoken", "title", "name", "starts_at"];

const form = /** @type {HTMLFormElement} */ (byId("new-tournament"));
let timer = 0;
let asked = "";

async function outline() {
  const fields = [...new FormData(form)].filter(([name]) => !NOT_ABOUT_THE_FORMAT.includes(name));
  const query = `${new URLSearchParams(/** @type {string[][]} */ (fields))}`;
  if (query === asked) return;
  asked = query;
  const answer = await fetch(`${form.dataset.outline}?${query}`)
    .then((reply) => (reply.ok ? reply.json() : null))
    .catch(() => null);
  if (query !== asked) return;
  // Better to say nothing than what was true of other choices.
  setText("format", answer?.format ?? "");
  setText("length", answer?.length ?? "");
  if (!answer) asked = "";
}

function outlineSoon() {
  clearTimeout(timer);
  timer = setTimeout(outline, PAUSE_MS);
}

// Captured, since the rules' own announcements do not bubble.
form.addEventListener("input", outlineSoon, true);
// Back and Reload restore the fields.
addEventListener("pageshow", outlineSoon);

// The usual game's ending counts as a house rule, but is no reason to show them all.
if (!byId("house-rules").querySelector(".problem")) byId("house-rules").removeAttribute("open");

// The browser can't point at a field while it is folded away.
byId("more").addEventListener("invalid", () => byId("more").setAttribute("open", ""), true);

form.addEventListener("submit", () => {
  // On that day, since the clocks may change before it.
  const start = new Date(inputById("id_starts_at").value);
  inputById("id_minutes_east").value = `${-start.getTimezoneOffset() || 0}`;
});
