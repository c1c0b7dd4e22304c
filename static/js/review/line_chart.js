/** A line chart with a cursor, drawn in SVG at its real size so that its text stays legible. */

import { avatarOf, nameLabel } from "../game/pieces.js";
import { h } from "../lib/dom.js";
import { numberText } from "../lib/text.js";

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{seat: number, name: string, colour: string, avatar: string, points: Point[]}} Line
 *
 * @typedef {object} Chart
 * @property {string} description what it shows, for those who can't see it
 * @property {Line[]} lines
 * @property {string} unit what x counts, from 0
 * @property {number} length the last x
 * @property {[y: number, label: string][]} levels the grid lines, lowest first
 * @property {{at: Point, sign: string, kind: string}[]} [marks]
 * @property {(x: number) => void} onPick while it is tapped or dragged over
 * @property {() => void} onPicked afterwards
 */

const HEIGHT = 170;
const MARGIN = { top: 14, right: 14, bottom: 24, left: 58 };
const TICK_SPACING = 70;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** A round step that cuts `span` into at most so many parts. @param {number} span @param {number} parts */
export function roundStep(span, parts) {
  const least = Math.max(1, span / parts);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
}

/**
 * Fill `holder` with the chart. Returns the function that moves its cursor.
 * @param {HTMLElement} holder @param {Chart} chart
 */
export function drawChart(holder, chart) {
  const picture = svg("svg", { height: HEIGHT, role: "img", "aria-label": chart.description });
  const cursor = svg("line", { class: "cursor", y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom });
  const length = Math.max(chart.length, 1);
  let width = 0;
  let cursorAt = 0;

  /** @param {number} x */
  function moveCursor(x) {
    cursorAt = x;
    cursor.setAttribute("transform", `translate(${MARGIN.left + (x / length) * width})`);
  }

  new ResizeObserver(() => {
    if (!holder.clientWidth) return;
    width = holder.clientWidth - MARGIN.left - MARGIN.right;
    picture.replaceChildren(...shapes(chart, length, width), cursor);
    moveCursor(cursorAt);
  }).observe(holder);

  /** @param {MouseEvent} event */
  function pick({ clientX }) {
    const share = (clientX - picture.getBoundingClientRect().left - MARGIN.left) / width;
    chart.onPick(Math.round(Math.max(0, Math.min(share, 1)) * chart.length));
  }
  picture.addEventListener("pointermove", (event) => event.buttons === 1 && pick(event));
  picture.addEventListener("click", (event) => {
    pick(event);
    chart.onPicked();
  });

  holder.replaceChildren(picture, h("ul.legend", {}, ...chart.lines.map(key)));
  return moveCursor;
}

/** @param {Chart} chart @param {number} length @param {number} width */
function shapes({ lines, levels, marks = [], unit }, length, width) {
  const [low, high] = [levels[0][0], levels[levels.length - 1][0]];
  const floor = HEIGHT - MARGIN.bottom;
  const across = (/** @type {number} */ x) => MARGIN.left + (x / length) * width;
  const up = (/** @type {number} */ y) => floor - ((y - low) / (high - low)) * (floor - MARGIN.top);
  const step = roundStep(length, width / TICK_SPACING);
  const ticks = Array.from({ length: Math.floor(length / step) }, (_, i) => (i + 1) * step);
  return [
    ...levels.flatMap(([y, label]) => [
      svg("line", { class: "level", x1: across(0), x2: across(length), y1: up(y), y2: up(y) }),
      svg("text", { class: "level-name", x: MARGIN.left - 6, y: up(y) }, label),
    ]),
    svg("text", { x: across(0), y: floor + 14 }, unit),
    ...ticks.map((x) => svg("text", { x: across(x), y: floor + 14 }, numberText(x))),
    ...lines.map(({ seat, colour, points }) => {
      const path = points.map(([x, y]) => `${across(x)},${up(y)}`).join(" ");
      return svg("polyline", { "data-seat": seat, "data-colour": colour, points: path });
    }),
    ...marks.map(({ at: [x, y], sign, kind }) => {
      const place = { class: `pin ${kind}`, transform: `translate(${across(x)} ${up(y)})` };
      return svg("g", place, svg("circle", { r: 10 }), svg("text", {}, sign));
    }),
  ];
}

/** @param {Line} line */
function key(line) {
  const { seat, colour, name } = line;
  const stroke = svg("polyline", { "data-seat": seat, "data-colour": colour, points: "0,4 30,4" });
  const sample = svg("svg", { width: 30, height: 8, "aria-hidden": "true" }, stroke);
  return h("li", {}, sample, avatarOf(line), nameLabel(name));
}
