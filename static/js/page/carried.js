/** What a page is in the middle of, carried over the reload that changes its language. */

import { recallInTab, rememberInTab } from "../lib/memory.js";

const arrived = recallInTab("carried", Object())[location.pathname] ?? {};
rememberInTab("carried", null);

/** @type {Map<string, () => unknown>} */
const parts = new Map();

/**
 * What `current` gave just before the language changed, if that is why the page has loaded.
 * @template T @param {string} name @param {() => T} current @returns {T | undefined}
 */
export function carried(name, current) {
  parts.set(name, current);
  return arrived[name];
}

export function pack() {
  const state = Object.fromEntries([...parts].map(([name, current]) => [name, current()]));
  rememberInTab("carried", { [location.pathname]: state });
}
