/** The tabbed panel: always open beside a wide table, a dialog over a narrow one. */

import { scoreSheet } from "../../game/score_sheet.js";
import { sheetEntries } from "../../game/turns.js";
import { all, byId, redraw, show } from "../../lib/dom.js";
import { isRightToLeft } from "../../lib/text.js";
import { mayCorrect, onUpdate, shownEvents, update, view } from "../state/view.js";

/** @import { PlayedTurn } from "../../game/turns.js" */

const SHEET_MARGIN_PX = 30;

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

/** Down and, where there are more players than fit, across. */
function scrollToLatestTurn() {
  const [section] = all("[data-tab=sheet]");
  const cell = all("td:not(:empty)", section).at(-1);
  if (!cell) return;
  const end = isRightToLeft() ? "left" : "right";
  const beyond = cell.getBoundingClientRect()[end] - section.getBoundingClientRect()[end];
  const margin = isRightToLeft() ? -SHEET_MARGIN_PX : SHEET_MARGIN_PX;
  section.scrollBy({ top: section.scrollHeight, left: beyond + margin });
}

for (const element of all("[data-open]")) {
  element.addEventListener("click", () => open(element.dataset.open ?? ""));
}
wide.addEventListener("change", () => {
  panel.close();
  scrollToLatestTurn();
});

select(view.table.status === "waiting" ? "scoring" : "sheet");
if (location.hash === "#chat") {
  history.replaceState(null, "", location.pathname);
  queueMicrotask(() => open("chat"));
}

/** On a score pad, a tap on a turn corrects it. @param {PlayedTurn} turn */
const linkToEntry = ({ outcome, last }) => (outcome === "resigned" ? "" : `#entry-${last}`);

onUpdate(() => {
  const turns = sheetEntries(shownEvents());
  const { seats, sheet } = view.table;
  const correctable = mayCorrect(view.table);
  const draw = () =>
    scoreSheet(seats, turns, view.events[0]?.seat ?? 0, correctable ? linkToEntry : undefined);
  const totals = sheet && turns.map(({ total }) => total);
  const heads = seats.map(({ name, colour, avatar }) => [name, colour, avatar]);
  const drawnFrom = [turns.length, heads, totals, correctable];
  show("sheet-help", correctable && turns.length);
  if (redraw(byId("sheet"), drawnFrom, draw) && isInView("sheet")) scrollToLatestTurn();
});
