/** News comes on the lobby's socket, and requests go to the tournament's routes. */

import { Connection } from "../lib/connection.js";
import { csrfHeader } from "../lib/csrf.js";
import { byId, show } from "../lib/dom.js";
import { gettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { take, update, view } from "./state.js";

const PATIENCE_MS = 20_000;
const { code } = view.tournament;

new Connection(
  "/ws/lobby",
  {
    tournament: ({ tournament }) => take(tournament),
    tournament_scores({ tables }) {
      for (const table of tables) view.scores[table.code] = table;
      update();
    },
  },
  (status) => {
    byId("event").dataset.connection = status;
    show("offline", status === "lost");
  },
).subscribe("follow_tournament", { code, scores: true });

/** @type {Set<string>} */
const unanswered = new Set();

/** Resolves to whether it was done, and says if not. @param {string} action @param {object} [body] */
export async function ask(action, body = {}) {
  const json = JSON.stringify(body);
  if (unanswered.has(action + json)) return false;
  unanswered.add(action + json);
  let answer;
  try {
    const reply = await fetch(`/api/tournaments/${code}/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...csrfHeader() },
      body: json,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    answer = await reply.json();
  } catch {
    answer = { message: gettext("The site didn’t answer. Check your connection, and try again.") };
  }
  unanswered.delete(action + json);
  if (answer.standings) take(answer);
  // Programs are told which field was at fault. The organiser has typed in only one.
  else toast(answer.message.replace(/^name: /, ""));
  return Boolean(answer.standings);
}
