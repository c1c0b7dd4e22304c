/** "Check the dice": what was checked, what that proves, and what it doesn't. */

import { diceNotesOf } from "../game/dice_notes.js";
import { byId, h, onPress } from "../lib/dom.js";
import { gettext, pgettext, withNodes } from "../lib/text.js";
import { audit, seededSeats } from "./audit.js";
import { record, seatIds } from "./game.js";

/** @import { DiceNotes } from "../game/dice_notes.js" */
/** @import { Finding } from "./audit.js" */

const SIGNS = {
  passed: { sign: "✓", label: pgettext("a check", "Passed") },
  failed: { sign: "✗", label: pgettext("a check", "Failed") },
  unknown: { sign: "–", label: gettext("Not checked") },
};
const LIMIT = gettext(
  "It can’t show that whoever runs the site never looked ahead at the dice. And this check is itself a script from the site.",
);
const NOT_COVERED = gettext("The names are not covered: it can’t show who played in which seat.");
const NO_CRYPTO = gettext(
  "This browser can’t do the check here: it offers WebCrypto only to https pages and to localhost.",
);

if (record.secret) onPress("check-dice", check);

async function check() {
  const notes = diceNotesOf(record.code);
  const parts = crypto.subtle
    ? report(await audit(record, seatIds, notes))
    : [h("p", {}, NO_CRYPTO)];
  byId("findings").replaceChildren(...parts, ...command(notes));
}

/** @param {Finding[]} findings */
function report(findings) {
  const list = h("ul", {}, ...findings.map(line));
  if (findings.some(({ status }) => status === "failed")) {
    const advice = gettext("Download the record, and show it to whoever runs the site.");
    return [h("h3.failed", {}, gettext("The dice don’t check out")), list, h("p", {}, advice)];
  }
  const proof = h("p", {}, proven(findings));
  const limits = [NOT_COVERED, LIMIT].map((limit) => h("p", {}, limit));
  return [h("h3", {}, gettext("The dice check out")), list, proof, ...limits];
}

/** @param {Finding[]} findings */
function proven([secret, seed]) {
  if (secret.status !== "passed") {
    return gettext(
      "This proves that every roll came from one secret. That the secret was fixed before the game rests on the browsers that were there.",
    );
  }
  const fixed = gettext(
    "This proves that the dice were fixed before the game, and not bent to the play.",
  );
  return `${fixed} ${whatSeedsAdd(seed)}`;
}

/** @param {Finding} seed */
function whatSeedsAdd(seed) {
  if (seed.status === "passed") return gettext("The secret was sealed before your seed was known.");
  return record.seeds.some(Boolean)
    ? gettext("That the site didn’t pick a secret to suit itself rests on the others’ seeds.")
    : gettext("With no seeds at all, though, the site could have picked a secret to suit itself.");
}

/** @param {Finding} finding */
function line({ status, text }) {
  const { sign, label } = SIGNS[status];
  return h(`li.${status}`, {}, h("b", { role: "img", "aria-label": label }, sign), text);
}

/** @param {DiceNotes | null} notes */
function command(notes) {
  const words = [
    `farkel verify farkel-${record.code}.json`,
    notes && `--commitment ${notes.commitment}`,
    seededSeats(record, seatIds, notes).length && `--seed ${notes?.seed}`,
  ];
  const download = h(
    "a",
    { href: `/t/${record.code}/record.json`, download: "" },
    pgettext("link in “To check the rolls…”", "download the record"),
  );
  const advice = gettext(
    "To check the rolls and the scores on your own computer, %(download)s and run:",
  );
  return [
    h("p.help", {}, ...withNodes(advice, { download })),
    h("code.command", { translate: "no" }, words.filter(Boolean).join(" ")),
  ];
}
