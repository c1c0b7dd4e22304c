/** Picking dice for a question. The server has worded each legal keep, and judges the answer. */

import { playByKeys } from "../game/keys.js";
import { afterTap, keepAt } from "../game/picks.js";
import { positionsOf } from "../game/turns.js";
import { all, byId, dataIn, enable, setText } from "../lib/dom.js";
import { between } from "../lib/random.js";
import { carried } from "../page/carried.js";

/**
 * @typedef {{move?: string, label: string, note: string}} Button
 * @typedef {{dice: number[], total: string, caption: string, roll: Button, bank: Button}} Choice
 */

/** @type {{roll: number[], keeps: Choice[], unpicked: Choice}} */
const { roll, keeps, unpicked } = dataIn("choices");
const BUTTONS = /** @type {const} */ (["roll", "bank"]);
const dice = all("#dice .die");

let picks = keeps.length === 1 ? positionsOf(keeps[0].dice, roll) : [];
// By its dice, since the page may have come back with another question.
picks = carried(`picks from ${roll}`, () => picks) ?? picks;

function draw() {
  const choice = keepAt(roll, keeps, picks) ?? unpicked;
  dice.forEach((die, position) => {
    die.setAttribute("aria-pressed", `${picks.includes(position)}`);
  });
  setText("turn-points", choice.total);
  setText("caption", choice.caption);
  byId("caption").dataset.tone = picks.length ? "good" : "";
  for (const id of BUTTONS) {
    const { move, label, note } = choice[id];
    setText(`${id}-label`, label);
    setText(`${id}-note`, note);
    byId(id).setAttribute("value", move ?? "");
    enable(id, move);
  }
}

dice.forEach((die, position) => {
  die.style.setProperty("--lie", `${between(-7, 7)}deg`);
  die.addEventListener("click", () => {
    picks = afterTap(roll, keeps, picks, position);
    draw();
  });
});

for (const id of BUTTONS) {
  byId(id).addEventListener("click", (event) => {
    if (!byId(id).getAttribute("value")) event.preventDefault();
  });
}

playByKeys({
  onDie: (position) => dice[position]?.click(),
  letters: {
    a() {
      const [richest] = keeps;
      picks = keepAt(roll, keeps, picks) === richest ? [] : positionsOf(richest.dice, roll, picks);
      draw();
    },
  },
});

draw();
