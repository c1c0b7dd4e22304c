/** The seats that are kept for invited people, or at a rematch for the last game's players. */

import { listText, nameLabel, tag } from "../../game/pieces.js";
import { button, byId, h, onPress, redraw, setText, show } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/text.js";
import { sendOnce } from "../state/server.js";
import { iAmHost, mySeat, onUpdate, opening, view } from "../state/view.js";

/** Whether a newcomer would find every seat taken or held. */
export function isFull() {
  const { seats, awaited, max_seats } = view.table;
  return seats.length + (awaited?.length ?? 0) >= max_seats;
}

/** Whether a seat is held for this visitor. */
export const isInvited = () => Boolean(!mySeat() && opening.awaited && view.table.awaited?.length);

onPress("decline-invitation", async () => {
  if (await sendOnce("decline_invitation")) location.assign("/");
});

onUpdate(() => {
  const { declined } = view.table;
  show("decline-invitation", isInvited());
  show("declined", declined.length);
  const who = { names: listText(declined) };
  setText("declined", ngettext("%(names)s declined", "%(names)s declined", declined.length, who));
  const names = view.table.awaited ?? [];
  const mayFree = iAmHost() && isFull();
  const mayClaim = !mySeat() && !opening.belongs && !view.table.public;
  show("held-seats", names.length);
  redraw(byId("held-seats"), [names, mayFree, mayClaim], () =>
    names.map((name) =>
      h(
        "li",
        {},
        h("span.avatar"),
        nameLabel(name),
        !mayFree && tag(gettext("seat held")),
        mayFree &&
          button(
            "button.quiet",
            () => sendOnce("stop_waiting", { name }),
            gettext("Free the seat"),
          ),
        mayClaim && h("a.button.quiet", { href: knockAs(name) }, gettext("That’s me")),
      ),
    ),
  );
});

/** @param {string} name */
const knockAs = (name) => `/t/${view.table.code}/knock?${new URLSearchParams({ name })}`;
