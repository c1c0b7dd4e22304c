/** The table that this tab was last at in a tournament. It is not taken there a second time. */

import { recallInTab, rememberInTab } from "../lib/memory.js";

/** @param {string} tournament @param {string} table */
export const noteVisit = (tournament, table) => rememberInTab(`visited.${tournament}`, table);

/** @param {string} tournament @param {string} table */
export const hasVisited = (tournament, table) => recallInTab(`visited.${tournament}`, "") === table;
