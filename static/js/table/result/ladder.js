/** After a game against one bot: the player's record against each, and perhaps a step up. */

import { all, byId, setText, show } from "../../lib/dom.js";
import { gettext, numberText } from "../../lib/text.js";
import { outcomeText } from "../play/bots.js";
import { mySeat, onUpdate, shownTurns, view } from "../state/view.js";

const card = byId("ladder");
let asked = false;

onUpdate(() => {
  const { status, seats } = view.table;
  const level = seats.length === 2 && seats.find(({ bot }) => bot)?.bot;
  if (asked || status !== "finished" || !level || !mySeat()) return;
  asked = true;
  // The result stands without it.
  draw(level).catch(() => {});
});

/** @param {string} played the bot's level */
async function draw(played) {
  /** @type {{records: Record<string, number[]> | null, step_up: string | null}} */
  const { records, step_up } = await (await fetch(card.dataset.url ?? "")).json();
  if (!records) return;
  for (const rung of all("li", card)) {
    const level = rung.dataset.level ?? "";
    const [won, lost] = records[level];
    const values = { won: numberText(won), played: numberText(won + lost) };
    setText(`record-${level}`, won + lost ? gettext("won %(won)s of %(played)s", values) : "");
    rung.setAttribute("aria-current", `${level === played}`);
  }
  // If it was skipped, nothing else has told of it.
  const last = shownTurns().at(-1);
  if (last?.outcome && view.table.seats[last.seat].bot) {
    setText(
      "last-turn",
      gettext("Last turn: %(what_happened)s", { what_happened: outcomeText(last) }),
    );
    show("last-turn", true);
  }
  if (step_up) show(`step-up-${step_up}`, true);
  show("ladder", true);
}
