/** A keep in the page's language, from the codes in its `parts`. Python has wording/keeps.py. */

import { gettext, locale } from "../lib/text.js";

/** @type {Record<string, string>} */
const OF_SEVERAL_FACES = {
  low_straight: gettext("low straight"),
  high_straight: gettext("high straight"),
  straight: gettext("straight"),
  full_house: gettext("full house"),
  three_pairs: gettext("three pairs"),
  four_and_pair: gettext("four and a pair"),
  two_triplets: gettext("two triplets"),
  nothing: gettext("nothing at all"),
};

/** @param {string} code such as `straight`, or `3x4` for three 4s */
function partName(code) {
  const [count, face] = code.split("x").map(Number);
  if (!face) return OF_SEVERAL_FACES[code];
  return [
    gettext("one %(face)s", { face }),
    gettext("two %(face)ss", { face }),
    gettext("three %(face)ss", { face }),
    gettext("four %(face)ss", { face }),
    gettext("five %(face)ss", { face }),
    gettext("six %(face)ss", { face }),
  ][count - 1];
}

/** Such as "Three 4s + two 1s". @param {{parts: string}} keep */
export function keepName({ parts }) {
  const [first, ...rest] = parts.split("+");
  const name =
    first === rest[0]
      ? gettext("%(dice)s twice", { dice: partName(first) })
      : [first, ...rest].map(partName).join(" + ");
  return name.replace(/\p{L}|\p{N}/u, (letter) => letter.toLocaleUpperCase(locale));
}
