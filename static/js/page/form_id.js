/** Lets the server know a form that is sent twice: see farkelsite/http/repeated_forms.py. */

import { randomHex } from "../lib/random.js";

let formId = randomHex();

// Someone who has gone back to a form means to send it anew.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) formId = randomHex();
});

document.addEventListener("formdata", ({ target, formData }) => {
  const posts = target instanceof HTMLFormElement && target.method === "post";
  if (posts) formData.set("form_id", formId);
});
