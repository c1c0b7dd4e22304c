/** A table that waits for this player calls them back from any other page. */

import { listText } from "../game/pieces.js";
import { callBack, stopCalling } from "../lib/attention.js";
import { h } from "../lib/dom.js";
import { recallInTab, rememberInTab } from "../lib/memory.js";
import { gettext } from "../lib/text.js";
import { noteSeat } from "./place.js";
import { callPrompt } from "./prompt.js";

/** @import { Connection } from "../lib/connection.js" */
/** @import { Summons } from "../types.js" */

const DISMISSALS_KEPT = 20;

/** @type {Record<Exclude<Summons["reason"], "round">, string>} */
const TITLES = {
  started: gettext("Your game is on"),
  turn: gettext("Your turn"),
  stand_in: gettext("A stand-in is playing for you"),
  host: gettext("Your table is waiting for you"),
};

const { showCall, hideCall } = callPrompt("table-call");

const dismissed = () => recallInTab("dismissed", /** @type {string[]} */ ([]));

/** @param {Connection} socket */
export function followTables(socket) {
  /** @type {Summons[]} */
  let waiting = [];
  let heardAt = 0;
  let rungFor = "";

  socket.on({
    summonses: ({ tables, seated }) => {
      if (!seated) noteSeat("");
      waiting = tables.filter((summons) => !isSaidHere(summons));
      heardAt = performance.now();
      draw();
    },
    // A card may come after its table's call.
    my_games: () => waiting.some(hasCard) && draw(),
  });

  function draw() {
    const open = waiting.filter(({ key }) => !dismissed().includes(key));
    const summons = open.find((each) => !hasCard(each));
    if (summons) return call(summons);
    hideCall();
    ringFor(open[0]);
  }

  /** A card can't be seen from another tab. @param {Summons | undefined} summons */
  function ringFor(summons) {
    if (!summons && rungFor) stopCalling();
    if (summons && summons.key !== rungFor && !summons.connected) callBack(titleOf(summons));
    rungFor = summons?.key ?? "";
  }

  /** @param {Summons} summons */
  function call(summons) {
    const { code, key, others, seconds_left } = summons;
    const passed = (performance.now() - heardAt) / 1000;
    const company = others.length ? gettext("with %(names)s", { names: listText(others) }) : "";
    showCall({
      title: titleOf(summons),
      note: h("span.one-line", {}, company),
      seconds: seconds_left === null ? undefined : seconds_left - passed,
      // The table's own page rings.
      silent: summons.connected,
      yes: [gettext("Go there"), () => location.assign(`/t/${code}`)],
      no: [gettext("Not now"), () => dismiss(key)],
    });
  }

  /** @param {string} key */
  function dismiss(key) {
    rememberInTab("dismissed", [...dismissed(), key].slice(-DISMISSALS_KEPT));
    draw();
  }
}

/** The lobby's socket can't tell which page it is on. @param {Summons} summons */
function isSaidHere({ code, tournament, reason }) {
  if (location.pathname === `/tournaments/${tournament}`)
    return reason === "round" || reason === "started";
  // A table's page listens on that socket if its own scripts failed.
  return location.pathname === `/t/${code}`;
}

/** The home page's card says as much, but has no countdown. @param {Summons} summons */
const hasCard = ({ code, reason, seconds_left }) =>
  (reason === "turn" || reason === "started") &&
  seconds_left === null &&
  document.querySelector(`#my-games [href="/t/${code}"]`) !== null;

/** With real dice, the number says where to sit. @param {Summons} summons */
const titleOf = ({ reason, round = 0, table_number: number = 0 }) =>
  reason === "round"
    ? gettext("Round %(round)s: go to table %(number)s", { round, number })
    : TITLES[reason];
