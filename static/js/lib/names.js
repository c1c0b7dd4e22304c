/**
 * How a player's name gets onto a page: in a <bdi translate="no">, so that its direction does not
 * spread and a browser's translator leaves it alone. Templates use the filter `as_name`.
 */

import { gettext } from "./text.js";

const ISOLATED = /(\u2068[^\u2068\u2069]*\u2069)/;
const STORED = /^(.*?)( \(guest\))?( \(\d+\))?$/s;
const GIVEN_BY_THE_SITE = new Map([
  ["Easy Bot", gettext("Easy Bot")],
  ["Steady Bot", gettext("Steady Bot")],
  ["Expert Bot", gettext("Expert Bot")],
  ["Deleted player", gettext("Deleted player")],
  ["Guest", gettext("Guest")],
]);

/** With the site's part, which is stored in English, in the page's language. @param {string} name */
export function shownName(name) {
  const [, own = name, guest, number = ""] = name.match(STORED) ?? [];
  const worded = guest ? gettext("%(name)s (guest)", { name: own }) : GIVEN_BY_THE_SITE.get(own);
  return (worded ?? own) + number;
}

/** For the name of a thing, such as a rule set. @param {string} text */
export const asTyped = (text) =>
  Object.assign(document.createElement("bdi"), { translate: false, textContent: text });

/** Within a string. `h`, `setText` and `redraw` make an element of it. @param {string} text */
export const isolatedAsTyped = (text) => `\u2068${text}\u2069`;

/** @param {string} name */
export const isolated = (name) => isolatedAsTyped(shownName(name));

/** @param {string} name */
export const inlineName = (name) => asTyped(shownName(name));

/** A sentence with an element for each `isolated` name in it. @param {string} text */
export function withNamesMarked(text) {
  const parts = text.split(ISOLATED);
  if (parts.length === 1) return text;
  // One element, or a grid or flex parent would lay each part out by itself.
  const sentence = document.createElement("span");
  sentence.append(...parts.map((part, index) => (index % 2 ? asTyped(part) : part)));
  return sentence;
}
