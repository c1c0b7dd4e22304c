/** The review's two charts, each of which follows the replay and moves it. */

import { pointsText } from "../game/pieces.js";
import { byId } from "../lib/dom.js";
import { gettext, percentText, pgettext } from "../lib/text.js";
import { inPoints, MARKS } from "./analysis.js";
import { mine, moves, moveWith, onUpdate, players, record, turns, view } from "./game.js";
import { drawChart, roundStep } from "./line_chart.js";
import { goTo, revealReplay } from "./stepping.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { Chart, Line, Point } from "./line_chart.js" */

const MOST_SEATS_PINNED = 4;
// A game in which nobody scores still needs a scale.
const LEAST_SPAN = 500;

const rounds = 1 + (turns.at(-1)?.round ?? -1);

/** How many rounds have been begun by this move. @param {number} move */
const roundAt = (move) =>
  move && 1 + (turns.find((t) => t.last >= moves[move].n)?.round ?? rounds - 1);

const moveScoreCursor = drawChart(byId("score-chart"), scoreChart());
/** @type {((x: number) => void) | undefined} */
let moveChanceCursor;

onUpdate(() => {
  moveScoreCursor(roundAt(view.move));
  if (view.analysis) moveChanceCursor ??= drawChart(byId("chance-chart"), chances(view.analysis));
  moveChanceCursor?.(view.move);
});

/** @returns {Chart} */
function scoreChart() {
  const totals = [0, ...turns.map((turn) => turn.total)];
  const target = record.rules.ending === "rounds" ? 0 : record.rules.target;
  return {
    description: gettext("Each player’s score after each turn. The score sheet has the figures."),
    lines: record.seats.map(scoreLine),
    unit: pgettext("noun", "Turn"),
    length: rounds,
    levels: pointLevels([target, ...totals]),
    onPick: (x) => goTo(moveWith(turns.findLast((turn) => turn.round < x)?.last ?? 0)),
    onPicked: revealReplay,
  };
}

/** Round grid lines that take in all the scores. @param {number[]} scores @returns {Chart["levels"]} */
function pointLevels(scores) {
  const least = Math.min(...scores);
  const most = Math.max(least + LEAST_SPAN, ...scores);
  const step = roundStep(most - least, 6);
  const [low, high] = [Math.floor(least / step), Math.ceil(most / step)];
  const levels = Array.from({ length: high - low + 1 }, (_, i) => (low + i) * step);
  return levels.map((level) => [level, pointsText(level)]);
}

/** @param {{seat: number}} seat @returns {Line} */
function scoreLine({ seat }) {
  const own = turns.filter((turn) => turn.seat === seat);
  /** @type {Point[]} */
  const points = own.map((turn) => [turn.round + 1, turn.total]);
  return { ...players[seat], points: [[own[0]?.round ?? 0, 0], ...points] };
}

/** @param {Analysis} analysis @returns {Chart} */
function chances({ chances, seats, exact }) {
  // With two players, one line is the other upside down.
  const shown = record.seats.length === 2 ? [mine[0] ?? 0] : record.seats.map(({ seat }) => seat);
  /** @param {number} seat @param {number} move @returns {Point} */
  const point = (seat, move) => [move, chances[move][seat]];
  const lines = shown.map((seat) => ({
    ...players[seat],
    points: moves.flatMap(({ scores }, move) => (seat < scores.length ? [point(seat, move)] : [])),
  }));
  // Every seat's pins would bury a large table's lines.
  const pinned = shown.length > MOST_SEATS_PINNED ? mine : shown;
  const marks = pinned.flatMap((seat) =>
    seats[seat].costliest.flatMap(({ n, mark }) =>
      mark ? [{ at: point(seat, moveWith(n)), sign: MARKS[mark].sign, kind: mark }] : [],
    ),
  );
  const ofChance = exact
    ? gettext("Win chance after each move. The replay gives the figures.")
    : gettext("Estimated win chance after each move. The replay gives the figures.");
  return {
    description: inPoints()
      ? gettext("The final score to expect after each move. The replay gives the figures.")
      : ofChance,
    lines,
    marks,
    unit: pgettext("noun", "Move"),
    length: moves.length - 1,
    levels: inPoints()
      ? pointLevels(chances.flat())
      : [0, 25, 50, 75, 100].map((percent) => [percent / 100, percentText(percent)]),
    onPick: goTo,
    onPicked: revealReplay,
  };
}
