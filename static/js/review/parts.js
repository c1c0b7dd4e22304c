/** The review shows one of its parts at a time. The address says which, so Back works. */

import { all, byId } from "../lib/dom.js";

const tabs = all("[data-part]");

/** Or the summary, if there is no such part. @param {string} name */
export function showPart(name) {
  const chosen = tabs.find((tab) => tab.dataset.part === name) ?? tabs[0];
  const focused = document.activeElement;
  for (const tab of tabs) {
    tab.setAttribute("aria-current", `${tab === chosen}`);
    byId(`part-${tab.dataset.part}`).hidden = tab !== chosen;
  }
  // A link within one part has led to another.
  if (focused?.closest("[hidden]")) chosen.focus({ preventScroll: true });
  scrollTo(0, 0);
}
