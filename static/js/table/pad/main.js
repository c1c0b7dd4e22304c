/** The score pad, which a table with real dice loads beside the rest of its page. */

import { closeDialogs } from "../../lib/dialogs.js";
import { byId } from "../../lib/dom.js";
import { carried } from "../../page/carried.js";
import { mayCorrect, onUpdate, update, view } from "../state/view.js";
import { entryEvents } from "./entries.js";
import { correct, correcting } from "./keypad.js";
import { expectedEntries, post, waiting } from "./outbox.js";
import { inHand, restore } from "./total.js";
import "./heading.js";
import "./question.js";

byId("sheet").addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link) return;
  event.preventDefault();
  correctEntry(entryEvents(view.table).findIndex(({ n }) => link.hash === `#entry-${n}`));
});

/** @param {number} entry */
function correctEntry(entry) {
  const [seat, was] = expectedEntries()[entry] ?? [];
  if (seat === undefined) return;
  closeDialogs();
  correct({
    entry,
    seat,
    was,
    stands: () => expectedEntries()[entry]?.[0] === seat && mayCorrect(view.newest),
    save: (points) => (points === was ? update() : post({ type: "amend", entry, seat, points })),
  });
}

// Otherwise its total would be typed again, and banked for whoever's turn it is.
const begun = carried("correction", () => ({ entry: correcting()?.entry, total: inHand() }));
if (begun?.entry !== undefined) correctEntry(begun.entry);
if (correcting()) {
  restore(begun?.total);
  update();
}

onUpdate(() => {
  const padInUse = Boolean(view.table.sheet && (correcting() || waiting().length));
  if (padInUse !== view.padInUse) update({ padInUse });
});

update();
