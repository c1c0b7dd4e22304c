/** A costly decision as dice: what was played, and what was better. */

import { dieFace } from "../game/pieces.js";
import { positionsOf } from "../game/turns.js";
import { h } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/text.js";

/** @import { Decision } from "./analysis.js" */
/** @typedef {"played" | "best"} Side */

const LABELS = { played: pgettext("a move", "Played"), best: pgettext("a move", "Better") };

/** @param {Decision} decision @param {Side[]} [sides] */
export const pictured = (decision, sides = ["played", "best"]) =>
  h("span.pictured", {}, ...sides.map((side) => row(decision, side)));

/** @param {Decision} decision @param {Side} side */
function row({ pictured, played, best }, side) {
  if (!pictured) return null;
  const { keep, then } = pictured[side];
  const keptAt = positionsOf(keep, pictured.dice);
  const faces = pictured.dice.map(dieFace);
  for (const [at, face] of faces.entries()) face.classList.toggle("dimmed", !keptAt.includes(at));
  const label =
    side === "best"
      ? gettext("Better: %(best)s", { best })
      : gettext("Played: %(played)s", { played });
  return h(
    `span.${side}`,
    { role: "img", "aria-label": label },
    h("span.help", {}, LABELS[side]),
    faces.length > 0 && h("span.dice", {}, ...faces),
    h("span.then", {}, then),
  );
}
