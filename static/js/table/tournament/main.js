/** What a tournament's table loads beside the rest of its page. */

import { setText } from "../../lib/dom.js";
import { gettext } from "../../lib/text.js";
import { noteVisit } from "../../tournament/visits.js";
import { onTick, opening, secondsSince, update, view } from "../state/view.js";
import "./leaving.js";

const { code, tournament } = view.table;
if (tournament && code === opening.tournament?.own_table) noteVisit(tournament, code);

const openedAt = view.receivedAt;

onTick(() => {
  const seconds = Math.ceil((opening.tournament?.starts_in ?? 0) - secondsSince(openedAt));
  const waits = seconds > 0 && view.table.seats.some(({ arrived }) => !arrived);
  const text = gettext("Starts in %(seconds)s s, with a stand-in for anyone missing", { seconds });
  setText("room-countdown", waits ? text : "");
});

update();
