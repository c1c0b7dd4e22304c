/** Who has joined and, from the first round, how they stand. */

import { avatarOf, nameLabel, pointsText } from "../game/pieces.js";
import { byId, h, redraw, setText, show } from "../lib/dom.js";
import { largeScreen } from "../lib/television.js";
import { gettext, locale, ngettext, numberText, pgettext } from "../lib/text.js";
import { isOver, myRow, onUpdate, view } from "./state.js";

/** @import { TournamentStanding as Row } from "../types.js" */

/** A big screen shows two such blocks side by side. */
const ROWS_A_BLOCK = 15;
const POINTS = new Intl.NumberFormat(locale, { maximumFractionDigits: 2 });

/** @param {number} points */
export const tournamentPointsText = (points) => POINTS.format(points);

/** @param {Row} row */
const ifMine = (row) => (view.me && row.player === view.me ? ".mine" : "");

/** Until a game has ended, everyone shares first place. */
const hasPlaces = () => isOver() || view.tournament.standings.at(-1)?.place !== 1;

/** @param {Row} row */
function rowOf(row) {
  const notes = { in: "", absent: gettext("away"), left: pgettext("a tournament", "left") };
  const note = !isOver() && notes[row.state];
  const tieBreaks = [tournamentPointsText(row.opponents_points), pointsText(row.score)];
  return h(
    `tr${ifMine(row)}`,
    {},
    h("td", {}, hasPlaces() && numberText(row.place)),
    h(
      "th.player",
      { scope: "row" },
      h("div", {}, avatarOf(row), nameLabel(row.name), note && h("span.help", {}, note)),
    ),
    h("td", {}, h("b", {}, tournamentPointsText(row.points))),
    ...(isOver() ? tieBreaks : []).map((text) => h("td.tie-break", {}, text)),
  );
}

/** @param {Row[]} rows */
function block(rows) {
  const tieBreaks = [pgettext("short for opponents’ points", "Opp."), gettext("Score")];
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, h("span.unseen", {}, gettext("Place"))),
    h("th.player", { scope: "col" }, gettext("Player")),
    ...[gettext("Points"), ...(isOver() ? tieBreaks : [])].map((text) =>
      h("th", { scope: "col" }, text),
    ),
  );
  return h("table.ranks.number", {}, h("thead", {}, head), h("tbody", {}, ...rows.map(rowOf)));
}

/** Pages are filled evenly, so that a 31st player does not get one alone. @param {number} count */
function blockSize(count) {
  const pages = Math.ceil(count / (2 * ROWS_A_BLOCK));
  return pages > 1 ? Math.ceil(count / (2 * pages)) : ROWS_A_BLOCK;
}

function lists() {
  const { round, standings } = view.tournament;
  if (!standings.length) return [h("p.help", {}, gettext("Nobody has joined yet."))];
  if (!round) {
    const names = standings.map((row) =>
      h(`li.with-avatar${ifMine(row)}`, {}, avatarOf(row), nameLabel(row.name)),
    );
    return [h("ul.entrants", {}, ...names)];
  }
  const size = largeScreen.matches ? blockSize(standings.length) : standings.length;
  return Array.from({ length: Math.ceil(standings.length / size) }, (_, at) =>
    block(standings.slice(at * size, (at + 1) * size)),
  );
}

function title() {
  const { round, status, standings } = view.tournament;
  if (round) return status === "finished" ? gettext("Final standings") : gettext("Standings");
  return standings.length
    ? ngettext("%(count)s player", "%(count)s players", standings.length)
    : gettext("Players");
}

onUpdate(() => {
  const { version, round, standings } = view.tournament;
  const mine = myRow();
  show("standing", round || !isOver());
  setText("standings-title", title());
  redraw(byId("standings"), [version, largeScreen.matches], lists);
  // Their own row may be a long way down.
  show("my-place", mine && hasPlaces() && !isOver());
  const values = { place: mine?.place ?? 0, all: standings.length };
  setText("my-place", gettext("You: %(place)s of %(all)s", values));
});
