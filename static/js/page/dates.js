/** The server knows only UTC, where an evening's game may already be tomorrow's. */

import { locale } from "../lib/text.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  month: { month: "long", year: "numeric" },
  day: { dateStyle: "medium" },
  minute: { dateStyle: "medium", timeStyle: "short" },
};

for (const time of document.querySelectorAll("time")) {
  const format = FORMATS[time.dataset.toThe ?? ""];
  if (format) time.textContent = new Date(time.dateTime).toLocaleString(locale, format);
}
