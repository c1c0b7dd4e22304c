/** A seat that was claimed while its holder was away can be taken back. */

import { onPress, setText, show } from "../../lib/dom.js";
import { isolated } from "../../lib/names.js";
import { gettext } from "../../lib/text.js";
import { sendOnce } from "../state/server.js";
import { isMine, onUpdate, update, view } from "../state/view.js";

/** Only for this page, since someone who has second thoughts needs the button again. */
let accepted = false;

export const lostSeat = () =>
  view.table.seats.find(({ id }) => view.table.claimed.some((c) => c.seat_id === id && isMine(c)));

onPress("undo-claim", () => sendOnce("undo_claim", { seat_id: lostSeat()?.id }));
onPress("accept-claim", () => {
  accepted = true;
  update();
});

onUpdate(() => {
  const seat = lostSeat();
  show("claimed", seat && !accepted);
  setText(
    "claimed-text",
    gettext("Another device has claimed the seat that was here, as %(name)s.", {
      name: isolated(seat?.name ?? ""),
    }),
  );
});
