/** The dice that a player taps, and their tumble. */

import { all, button, h, prefersStillness } from "../lib/dom.js";
import { between } from "../lib/random.js";
import { dieFace } from "./pieces.js";

export const TUMBLE_MS = 550;

/** @param {number} face @param {() => void} onTap */
export function largeDie(face, onTap) {
  const cube = h("span.cube", {}, dieFace(face));
  cube.style.setProperty("--lie", `${between(-7, 7)}deg`);
  const element = button("die", onTap, cube);
  element.dataset.value = `${face}`;
  return element;
}

/** Only the picture moves. The button under it stays put, so a tap lands even in mid-air.
 * @param {HTMLElement} holder */
export function tumble(holder) {
  if (prefersStillness()) return;
  for (const element of all(".die", holder)) {
    const spin = (/** @type {number} */ least, /** @type {number} */ most) =>
      `${(Math.random() < 0.5 ? -1 : 1) * between(least, most)}deg`;
    // A different random angle about each axis, so that the dice do not all turn alike.
    const turned = `rotateZ(${spin(0, 120)}) rotateX(${spin(200, 560)}) rotateY(${spin(60, 400)})`;
    const from = `translate3d(${between(-20, 20)}px, ${between(30, 70)}px, 0)`;
    // Back by half a die, where the front of the cube is level with the table.
    const to = "translate3d(0, 0, calc(var(--die) / -2))";
    const frames = [
      { transform: `${from} ${turned}` },
      { transform: `${to} rotateZ(0) rotateX(0) rotateY(0)` },
    ];
    const timing = { duration: between(0.7, 1) * TUMBLE_MS, easing: "cubic-bezier(.2,.6,.35,1)" };
    const [cube] = all(".cube", element);
    const [front] = cube.children;
    cube.replaceChildren(front, ...otherSides(Number(element.dataset.value)).map(dieFace));
    element.classList.add("tumbling");
    const flight = cube.animate(frames, timing);
    flight.onfinish = flight.oncancel = () => {
      element.classList.remove("tumbling");
      // Every layout of the table restyles each side, which is slow.
      cube.replaceChildren(front);
    };
  }
}

/** The back, and then the rest in opposite pairs. @param {number} face */
const otherSides = (face) => [
  7 - face,
  ...[1, 6, 2, 5, 3, 4].filter((side) => side !== face && side !== 7 - face),
];
