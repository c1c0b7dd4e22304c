/** Something that needs the player's answer, shown on any page and above any panel. */

import { callBack, stopCalling } from "../lib/attention.js";
import { button, h } from "../lib/dom.js";
import { putOnTop } from "../lib/on_top.js";
import { gettext } from "../lib/text.js";

/**
 * @typedef {[label: string, action: () => void]} Answer
 * @typedef {{title: string, note?: string | Node, seconds?: number, silent?: boolean,
 *   yes: Answer, no: Answer, later?: Answer}} Call
 */

const TICK_MS = 250;

/** One for each source of calls, so that none hides another's. @param {string} id */
export function callPrompt(id) {
  const prompt = h("div.prompt.call", { id, role: "alert", hidden: "" });
  let ticking = 0;
  let ringing = false;
  putOnTop(prompt);

  /** It replaces the last. With `seconds` it counts down, and then goes. @param {Call} call */
  function showCall({ title, note, seconds, silent, yes, no, later }) {
    hideCall();
    // A timer is not read out each time that it changes.
    const timer = h("span.number", { role: "timer" });
    prompt.replaceChildren(
      h("p", {}, h("b", {}, title), h("span", {}, note), seconds !== undefined && timer),
      h(
        "div.call-answers",
        {},
        later && answer("button.quiet", later),
        answer("button", no),
        answer("button.primary", yes),
      ),
    );
    // Three buttons leave no room beside them.
    prompt.firstElementChild?.classList.toggle("own-line", Boolean(later));
    prompt.hidden = false;
    ringing = !silent;
    if (ringing) callBack(title);
    if (seconds !== undefined) countDown(timer, performance.now() + seconds * 1000);
  }

  function hideCall() {
    clearInterval(ticking);
    if (ringing) stopCalling();
    ringing = false;
    prompt.hidden = true;
  }

  /** @param {string} classes @param {Answer} answer */
  function answer(classes, [label, action]) {
    const press = () => {
      hideCall();
      action();
    };
    return button(classes, press, label);
  }

  /** @param {HTMLElement} timer @param {number} end by `performance.now()` */
  function countDown(timer, end) {
    const tick = () => {
      const seconds = Math.ceil((end - performance.now()) / 1000);
      if (seconds > 0) timer.textContent = gettext("%(seconds)s s to answer", { seconds });
      else hideCall();
    };
    ticking = setInterval(tick, TICK_MS);
    tick();
  }

  return { showCall, hideCall };
}
