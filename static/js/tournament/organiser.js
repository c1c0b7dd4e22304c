/** The organiser's controls. Only their page loads this. */

import { listText } from "../game/pieces.js";
import { closeDialogs, isSure } from "../lib/dialogs.js";
import { byId, enable, h, inputById, onPress, redraw, setText, show } from "../lib/dom.js";
import { isolated } from "../lib/names.js";
import { gettext, ngettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { ask } from "./server.js";
import {
  hasRealDice,
  hasRoundsToCome,
  isInPlay,
  isOver,
  onUpdate,
  tableNumber,
  view,
} from "./state.js";

const present = () => view.tournament.standings.filter(({ state }) => state === "in").length;

/** @param {string} code */
function tableText(code) {
  const names = listText(view.scores[code]?.seats.map(({ name }) => name) ?? []);
  return gettext("Table %(number)s: %(names)s", { number: tableNumber(code), names });
}

/** It keeps its choice for as long as that is offered. @param {string} id @param {string[][]} choices */
function drawChoices(id, choices) {
  const select = inputById(id);
  const chosen = select.value;
  redraw(select, choices, () => [
    new Option(gettext("Choose…"), ""),
    ...choices.map(([value, text]) =>
      Object.assign(h("option", { value, translate: "no" }), { text, selected: value === chosen }),
    ),
  ]);
  show(`${id}-row`, choices.length);
}

function drawStart() {
  const { round, between_rounds } = view.tournament;
  show("start", !round || between_rounds);
  enable("start", present() >= 2);
  setText(
    "start-label",
    round
      ? gettext("Start round %(round)s now", { round: round + 1 })
      : gettext("Start the tournament"),
  );
  setText(
    "start-note",
    present() < 2
      ? gettext("It needs two players")
      : ngettext("with %(count)s player", "with %(count)s players", present()),
  );
}

let drawnRound = view.tournament.round;

onUpdate(() => {
  const { round, paused, starts_at, standings, tables } = view.tournament;
  // A question that was asked about one round is not about the next.
  if (round !== drawnRound || (isOver() && !byId("organising").hidden)) closeDialogs();
  drawnRound = round;
  show("organising", !isOver());
  drawStart();
  const goesOnByItself = !hasRealDice() && hasRoundsToCome() && (round || starts_at);
  show("pause", goesOnByItself && !paused);
  show("resume", goesOnByItself && paused);
  show("add", hasRealDice() && !round);
  show("add-late", hasRealDice() && round && hasRoundsToCome());
  const byName = standings.toSorted((a, b) => a.name.localeCompare(b.name));
  drawChoices(
    "entrant",
    byName.map(({ id, name }) => [`${id}`, name]),
  );
  drawChoices(
    "stuck",
    tables.filter(isInPlay).map((code) => [code, tableText(code)]),
  );
  setText("finish", round ? gettext("Finish the tournament now") : gettext("Call it off"));
});

onPress("pause", () => ask("pause"));
onPress("resume", () => ask("resume"));

onPress("start", async () => {
  const { round } = view.tournament;
  const question = gettext("Start round %(round)s?", { round: round + 1 });
  const note = gettext("The scores of round %(round)s can’t be corrected after this.", { round });
  if (!(round && hasRealDice()) || (await isSure(question, note, gettext("Start"))))
    await ask("start");
});

/** @param {string} id of a form @param {(field: HTMLInputElement) => Promise<void>} act */
function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    void act(/** @type {HTMLInputElement} */ (byId(id).querySelector("input, select")));
  });
}

for (const id of ["add", "add-late"]) {
  onSubmit(id, async (field) => {
    const name = field.value;
    if (!(await ask("add", { name }))) return;
    toast(gettext("%(name)s is in.", { name: isolated(name) }));
    // They may be typing the next already.
    if (field.value.startsWith(name)) field.value = field.value.slice(name.length);
  });
}

onSubmit("entrant-row", async ({ value }) => {
  const row = view.tournament.standings.find(({ id }) => `${id}` === value);
  if (!row) return;
  const question = gettext("Remove %(name)s?", { name: isolated(row.name) });
  const note = gettext("They leave the standings and any game in play. This can’t be undone.");
  if (await isSure(question, note, gettext("Remove"))) await ask("remove", { id: row.id });
});

onSubmit("stuck-row", async ({ value: table }) => {
  const question = gettext("End the game at table %(number)s?", { number: tableNumber(table) });
  const note = gettext("Its players are placed by their scores so far. This can’t be undone.");
  if (await isSure(question, note, gettext("End the game"))) await ask("end_table", { table });
});

onPress("finish", async () => {
  const answer = view.tournament.round
    ? isSure(
        gettext("Finish the tournament now?"),
        gettext("Games in play end, and are placed by their scores. This can’t be undone."),
        gettext("Finish"),
      )
    : isSure(
        gettext("Call off the tournament?"),
        gettext("Nobody will play. This can’t be undone."),
        gettext("Call it off"),
      );
  if (await answer) await ask("finish");
});
