/** The tabbed panel: always open beside a wide table, a dialog over a narrow one. */

import { all, byId, redraw } from "../lib/dom.js";
import { scoreSheet } from "../lib/score_sheet.js";
import { onUpdate, shownTurns, update, view } from "./view.js";

const panel = /** @type {HTMLDialogElement} */ (byId("panel"));
const wide = matchMedia("(min-width: 960px)");
let current = "";

/** @param {string} tab */
export const isInView = (tab) => tab === current && (wide.matches || panel.open);

/** @param {string} tab */
function select(tab) {
  current = tab;
  for (const section of all("[data-tab]")) section.hidden = section.dataset.tab !== tab;
  for (const element of all("[data-open]", panel)) {
    element.setAttribute("aria-pressed", `${element.dataset.open === tab}`);
  }
}

/** @param {string} tab */
function open(tab) {
  select(tab);
  if (!wide.matches && !panel.open) panel.showModal();
  if (tab === "sheet") scrollToLatestTurn();
  update();
}

const scrollToLatestTurn = () => all("[data-tab=sheet]")[0].scrollTo({ top: 1e6 });

for (const element of all("[data-open]")) {
  element.addEventListener("click", () => open(element.dataset.open ?? ""));
}
wide.addEventListener("change", () => panel.close());

select(view.table.status === "waiting" ? "scoring" : "sheet");
if (location.hash === "#chat") {
  history.replaceState(null, "", location.pathname);
  queueMicrotask(() => open("chat"));
}

onUpdate(() => {
  const turns = shownTurns().filter((turn) => turn.outcome);
  const { seats } = view.table;
  const draw = () => scoreSheet(seats, turns, view.events[0]?.seat ?? 0);
  if (redraw(byId("sheet"), [turns.length, seats.map((seat) => seat.name)], draw))
    scrollToLatestTurn();
});
