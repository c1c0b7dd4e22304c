/** Where the tournament has got to, and the countdown to its next round. */

import { listText } from "../game/pieces.js";
import { byId, setText, show } from "../lib/dom.js";
import { gettext, locale, ngettext } from "../lib/text.js";
import { hasRealDice, onUpdate, view } from "./state.js";

const TICK_MS = 250;
const HOUR_SECONDS = 3600;
const MOST_WINNERS_NAMED = 3;

/** A screen reader hears each change of it. */
function stage() {
  const { status, round, rounds, between_rounds, standings } = view.tournament;
  if (status === "waiting") return gettext("Waiting to start");
  if (status === "abandoned") return gettext("This tournament was called off");
  if (between_rounds) return gettext("Round %(round)s of %(rounds)s is over", { round, rounds });
  if (status === "playing") return gettext("Round %(round)s of %(rounds)s", { round, rounds });
  const winners = standings.filter(({ place }) => place === 1).map(({ name }) => name);
  if (!winners.length || winners.length > MOST_WINNERS_NAMED) return gettext("Final standings");
  return ngettext("%(names)s wins!", "%(names)s share first place!", winners.length, {
    names: listText(winners),
  });
}

function whatIsNext() {
  const { status, paused, between_rounds, round, rounds, starts_at, standings } = view.tournament;
  const seconds = secondsLeft();
  if (status === "waiting") {
    if (paused) return gettext("Paused by the organiser");
    if (seconds === 0 && standings.length < 2) return gettext("Starts with the second player");
    if (seconds !== null && seconds < HOUR_SECONDS)
      return gettext("Starts in %(time)s", { time: clockText(seconds) });
    return starts_at ? gettext("Starts %(when)s", { when: dateText(starts_at) }) : "";
  }
  if (!between_rounds) return paused && round < rounds ? gettext("A pause follows this round") : "";
  if (hasRealDice()) return gettext("The organiser starts the next round");
  if (seconds === null) return gettext("Paused by the organiser");
  return gettext("Next round in %(time)s", { time: clockText(seconds) });
}

function secondsLeft() {
  const { seconds_left } = view.tournament;
  if (seconds_left === null) return null;
  return Math.max(Math.ceil(seconds_left - (Date.now() - view.heardAt) / 1000), 0);
}

/** @param {number} seconds */
const clockText = (seconds) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** @param {string} moment */
const dateText = (moment) =>
  new Date(moment).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

function drawNext() {
  setText("next", whatIsNext());
  show("next", whatIsNext());
}

onUpdate(() => {
  const { status, version, between_rounds: betweenRounds } = view.tournament;
  Object.assign(byId("event").dataset, { status, version, betweenRounds });
  setText("stage", stage());
  drawNext();
});
setInterval(drawNext, TICK_MS);
