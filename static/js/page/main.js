/** On every page: forms are sent once, with a current CSRF token, and show what was wrong. */

import { csrfToken } from "../lib/csrf.js";
import "./form_id.js";
import "./language_picker.js";
import "./second_tap.js";
import "../lib/toast.js";

const RESEND_AFTER_MS = 8000;
let sentAt = Number.NEGATIVE_INFINITY;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (event.defaultPrevented) return;
  // A newcomer who taps again, since the answer is slow, would make two guests, each with a seat.
  if (event.timeStamp - sentAt < RESEND_AFTER_MS) return event.preventDefault();
  sentAt = event.timeStamp;
  const token = csrfToken();
  const field = form.elements.namedItem("csrfmiddlewaretoken");
  if (token && field instanceof HTMLInputElement) field.value = token;
});

window.addEventListener("pageshow", () => {
  sentAt = Number.NEGATIVE_INFINITY;
});

// Autofocus would scroll to the field alone, and could leave its message below the screen.
const mistyped = document.querySelector("[aria-invalid=true]");
if (mistyped instanceof HTMLElement) {
  mistyped.focus({ preventScroll: true });
  mistyped.scrollIntoView({ block: "center" });
}
