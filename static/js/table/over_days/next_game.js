/** After a turn, one tap leads to the next game that waits for this player. */

import { listText } from "../../game/pieces.js";
import { all, onPress, setText, show } from "../../lib/dom.js";
import { isolated, withNamesMarked } from "../../lib/names.js";
import { gettext } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { canNudge } from "../play/absence.js";
import { send } from "../state/server.js";
import { isMine, isOverDays, mover, mySeat, onTick, onUpdate, view } from "../state/view.js";

/** The table's version when the server was last asked, or -1 to ask again. */
let askedAt = -1;

async function ask() {
  const idle = isOverDays() && mySeat() && view.newest.status !== "waiting";
  const betweenTurns = !view.newest.turn?.dice.length || askedAt < 0;
  if (!idle || isMine(mover(view.newest)) || !betweenTurns || askedAt === view.newest.version)
    return;
  askedAt = view.newest.version;
  try {
    draw((await (await fetch(`/t/${view.table.code}/next`)).json()).next);
  } catch {
    // The way home is still there, and lists the same games.
  }
}

/** @param {{url: string, others: string[]} | null | undefined} next */
function draw(next) {
  show("no-next-game", !next);
  for (const link of all(".next-game")) {
    link.hidden = !next;
    if (!next) continue;
    link.setAttribute("href", next.url);
    const company = gettext("with %(names)s", { names: listText(next.others) });
    all("small", link)[0].replaceChildren(withNamesMarked(company));
  }
}

onUpdate(ask);
document.addEventListener("visibilitychange", () => {
  askedAt = -1;
  if (!document.hidden) void ask();
});

onPress("remind", async () => {
  if (await send("nudge")) toast(gettext("Reminder sent."));
});
onTick(() => {
  show("remind", canNudge());
  setText("remind-name", isolated(mover()?.name ?? ""));
});
