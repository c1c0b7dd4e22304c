/** The organiser's form: it says which time zone the start is in. */

import { byId, inputById } from "../lib/dom.js";

byId("new-tournament").addEventListener("submit", () => {
  // On that day, since the clocks may change before it.
  const start = new Date(inputById("id_starts_at").value);
  inputById("id_minutes_east").value = `${-start.getTimezoneOffset() || 0}`;
});
