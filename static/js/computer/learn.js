/** The guided turn. Every roll and keep that it can come to is in the page. */

import { keepName } from "../game/keep_names.js";
import { largeDie, tumble } from "../game/large_dice.js";
import { afterTap, keepAt } from "../game/picks.js";
import { pointsText } from "../game/pieces.js";
import { restingDice } from "../game/turns.js";
import { all, byId, dataIn, enable, onPress, redraw, setText, show } from "../lib/dom.js";
import { playRoll, playTune } from "../lib/sounds.js";
import { gettext, ngettext, percentText, pgettext } from "../lib/text.js";
import { carried } from "../page/carried.js";

/** @import { KeepOption } from "../types.js" */
/** @typedef {{dice: number[], keeps: (KeepOption & {next: Roll})[]}} Roll */

/** @type {Roll} */
const firstRoll = dataIn("first-roll");
const holder = byId("dice");

/** @type {Roll | null} */
let roll = null;
/** @type {number[]} */
let picks = [];
let inTray = 0;
let banked = false;
const before = carried("lesson", () => ({ roll, picks, inTray, banked }));
if (before) ({ roll, picks, inTray, banked } = before);

const picked = () => (roll ? keepAt(roll.dice, roll.keeps, picks) : undefined);
const nextRoll = () => (roll ? picked()?.next : firstRoll);

function step() {
  if (!roll) return "start";
  if (banked) return "banked";
  if (!roll.keeps.length) return "farkel";
  if (picked()) return picked()?.can_bank ? "choice" : "too-few";
  return inTray === 0 ? "singles" : "triple";
}

/** @param {number} position */
function tap(position) {
  if (!roll || banked || !scores(roll.dice[position])) return;
  // As at a table, a keep with no alternative stays picked.
  if (picks.length && roll.keeps.length === 1) return;
  picks = afterTap(roll.dice, roll.keeps, picks, position);
  draw();
}

/** @param {number} face */
const scores = (face) => Boolean(roll?.keeps.some((keep) => keep.dice.includes(face)));

onPress("roll", () => {
  inTray += picked()?.points ?? 0;
  [roll, picks] = [nextRoll() ?? null, []];
  draw();
  tumble(holder);
  playRoll(roll?.dice.length ?? 0);
  if (step() === "farkel") playTune("farkel", 0.5);
});

onPress("bank", () => {
  banked = true;
  draw();
  playTune("bank");
});

function draw() {
  const [now, keep, next] = [step(), picked(), nextRoll()];
  const dice = roll?.dice ?? restingDice(firstRoll.dice.length);
  redraw(holder, dice, () => dice.map((face, position) => largeDie(face, () => tap(position))));
  all(".die", holder).forEach((die, position) => {
    const values = { position: position + 1, face: dice[position] };
    die.classList.toggle("dead", !scores(dice[position]));
    die.setAttribute("aria-label", gettext("Die %(position)s: %(face)s", values));
    die.setAttribute("aria-pressed", `${picks.includes(position)}`);
    die.setAttribute("aria-disabled", `${banked || !scores(dice[position])}`);
  });
  byId("lesson").dataset.step = now;
  for (const line of all(".coach p")) line.hidden = line.dataset.step !== now;

  const total = { points: pointsText(inTray + (keep?.points ?? 0)) };
  const endings = {
    banked: gettext("You banked %(points)s", total),
    farkel: gettext("You farkelled and lost %(points)s", total),
  };
  const ending = (now === "banked" || now === "farkel") && endings[now];
  setText("turn-points", now === "farkel" ? pointsText(0) : total.points);
  setText("worth", ending || (keep ? `${keepName(keep)} = ${pointsText(keep.points)}` : ""));
  setText(
    "roll-label",
    next
      ? ngettext("Roll %(count)s die", "Roll %(count)s dice", next.dice.length)
      : pgettext("verb", "Roll"),
  );
  const risk = { percent: percentText((keep?.risk ?? 0) * 100) };
  const waits = roll ? gettext("Pick dice first") : gettext("Start your turn");
  setText("roll-note", keep ? gettext("%(percent)s farkel risk", risk) : waits);
  setText(
    "bank-label",
    keep?.can_bank ? gettext("Bank %(points)s", total) : pgettext("verb", "Bank"),
  );
  enable("roll", next);
  enable("bank", keep?.can_bank);
  show("moves", !ending);
  show("go-on", ending);
}

draw();
