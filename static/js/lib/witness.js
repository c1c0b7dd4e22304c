/** What this browser has seen of a table's dice, kept for "Check the dice" after the game. */

import { recall, remember } from "./memory.js";

/**
 * @typedef {object} Witness
 * @property {string} commitment the first that it was shown
 * @property {number} since how many events there had been by then
 * @property {string} [seed] the one that it offers, which may come too late to be used
 * @property {number[]} acceptedAt ids of the seats at which it has seen that seed accepted
 */

/** @param {string} code @returns {Witness | null} */
export const witnessOf = (code) => recall(`table.${code}`, null);

/** @param {string} code @param {Witness} witness */
export const keepWitness = (code, witness) => remember(`table.${code}`, witness);
