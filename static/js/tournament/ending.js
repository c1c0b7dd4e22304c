/** The podium, and the list of every game. */

import { avatarOf } from "../game/pieces.js";
import { byId, h, redraw, show } from "../lib/dom.js";
import { inlineName } from "../lib/names.js";
import { ngettext, numberText } from "../lib/text.js";
import { isOver, onUpdate, view } from "./state.js";

const PLACES = [1, 2, 3];
const NAMES_A_STEP = 4;
const RETRY_MS = 5000;

/** @param {number} place */
function step(place) {
  const sharing = view.tournament.standings.filter((row) => row.place === place);
  const more = sharing.length - NAMES_A_STEP;
  const names = sharing
    .slice(0, NAMES_A_STEP)
    .map((row) => h("p", {}, avatarOf(row), inlineName(row.name)));
  return (
    sharing.length > 0 &&
    h(
      "li",
      { "data-place": place },
      h("b.step", {}, numberText(place)),
      h(
        "div",
        {},
        ...names,
        more > 0 && h("p", {}, ngettext("and %(count)s more", "and %(count)s more", more)),
      ),
    )
  );
}

// The version that the list shows. With real dice, a correction can follow the end.
let listed = isOver() ? view.tournament.version : -1;

async function listGames() {
  const { version } = view.tournament;
  if (!isOver() || listed === version) return;
  listed = version;
  const page = await fetch(byId("games").dataset.from ?? "")
    .then((reply) => (reply.ok ? reply.text() : null))
    .catch(() => null);
  if (listed !== version) return;
  if (page === null) {
    listed = -1;
    setTimeout(listGames, RETRY_MS);
    return;
  }
  byId("games").replaceChildren(
    ...new DOMParser().parseFromString(page, "text/html").body.children,
  );
}

onUpdate(() => {
  const { status, version, round } = view.tournament;
  show("podium", status === "finished");
  show("afterwards", isOver());
  for (const id of ["how-ranked", "games", "standings-file"]) show(id, round);
  if (status === "finished") redraw(byId("podium"), version, () => PLACES.map(step));
  void listGames();
});
