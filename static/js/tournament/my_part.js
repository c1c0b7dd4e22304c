/** What the tournament means for whoever is looking: joining, where to be, and leaving. */

import { noteSeat } from "../calls/place.js";
import { listText } from "../game/pieces.js";
import { isSure } from "../lib/dialogs.js";
import { byId, onPress, setText, show } from "../lib/dom.js";
import { recallInTab, rememberInTab } from "../lib/memory.js";
import { largeScreen } from "../lib/television.js";
import { gettext } from "../lib/text.js";
import { ask } from "./server.js";
import { tournamentPointsText } from "./standings.js";
import {
  hasRealDice,
  hasRoundsToCome,
  isInPlay,
  isOver,
  myGame,
  myRow,
  mySeat,
  onUpdate,
  tableNumber,
  update,
  view,
} from "./state.js";

/** @import { TournamentStanding } from "../types.js" */

const wasEntered = Boolean(myRow());
// Their other tabs then listen for the call to a table.
if (wasEntered && !isOver()) noteSeat(view.tournament.code);

// An organiser need not play, so the form waits to be asked for.
let wantsToJoin =
  view.me !== view.tournament.organiser || Boolean(byId("join").querySelector(".problem"));

/** A no-show is marked absent only when their table ends. @param {TournamentStanding} row */
function isMissed({ state, table }) {
  if (state !== "in") return state === "absent";
  const isGone = table && isInPlay(table) && mySeat()?.away && !myGame();
  return Boolean(isGone) && recallInTab("back_at", "") !== table;
}

/** @param {TournamentStanding} row */
function news(row) {
  const { status, round, between_rounds, standings } = view.tournament;
  if (status === "abandoned") return "";
  if (isOver()) {
    const values = { place: row.place, all: standings.length };
    const points = tournamentPointsText(row.points);
    return gettext("Your place: %(place)s of %(all)s. Points: %(points)s.", { ...values, points });
  }
  if (myGame()) return companyAt(row);
  if (row.state === "left") return gettext("You have left, and keep your points.");
  if (!hasRoundsToCome()) {
    return row.table
      ? gettext("That was your last game. The other tables are finishing.")
      : gettext("The last round has begun, so there is no game left for you.");
  }
  if (isMissed(row)) return gettext("You were away, so you won’t be seated until you’re back.");
  if (round && !row.table) return gettext("You’re in, and play from the next round.");
  if (round && !between_rounds)
    return gettext("You’re done for this round. Tap a table to watch it.");
  return hasRealDice()
    ? gettext("You’re in. This page will say where to sit.")
    : gettext("You’re in. This page will take you to your table.");
}

/** @param {TournamentStanding} me */
function companyAt({ id, table }) {
  const others = view.tournament.standings.filter((row) => row.table === table && row.id !== id);
  const names = listText(others.map(({ name }) => name));
  return others.length ? gettext("with %(names)s", { names }) : "";
}

function drawMyTable() {
  const code = myGame();
  show("my-table", code);
  show("to-table", code);
  if (!code) return;
  const values = { number: tableNumber(code) };
  setText(
    "my-table",
    hasRealDice()
      ? gettext("Sit at table %(number)s", values)
      : gettext("You’re at table %(number)s", values),
  );
  byId("to-table").setAttribute("href", `/t/${code}`);
}

function drawForOthers() {
  const isNew = !myRow() && !view.removed && !isOver();
  const mayJoin = isNew && hasRoundsToCome();
  show("too-late", isNew && !mayJoin && wantsToJoin && !largeScreen.matches);
  show("join", mayJoin && wantsToJoin);
  show("join-too", mayJoin && !wantsToJoin);
  show("late", view.tournament.round);
  show("removed", view.removed);
}

let isReloading = false;

onUpdate(() => {
  const row = myRow();
  // Only the server knows whether they left or were removed.
  if (wasEntered && !row && !isReloading) {
    isReloading = true;
    location.reload();
  }
  drawForOthers();
  drawMyTable();
  setText("my-news", row ? news(row) : "");
  show("me-in", row && (myGame() || news(row)));
  const mayChange = row && hasRoundsToCome();
  show("back", mayChange && isMissed(row));
  show("rejoin", mayChange && row.state === "left");
  show("leave", mayChange && row.state !== "left");
});

onPress("join-too", () => {
  wantsToJoin = true;
  update();
  document.getElementById("id_name")?.focus();
});
onPress("rejoin", () => ask("join"));
onPress("back", async () => {
  if (await ask("join")) rememberInTab("back_at", myRow()?.table);
  update();
});
onPress("leave", async () => {
  const note = myGame()
    ? gettext("Your game goes on, but you won’t be seated again. You keep your points.")
    : gettext("You won’t be seated unless you join again. You keep any points.");
  if (await isSure(gettext("Leave the tournament?"), note, gettext("Leave"))) await ask("leave");
});
