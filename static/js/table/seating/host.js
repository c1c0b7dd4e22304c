/** Tells everyone when another player becomes host. */

import { recall, remember } from "../../lib/memory.js";
import { isolated } from "../../lib/names.js";
import { gettext } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { hostSeat, iAmHost, isOver, onUpdate, view } from "../state/view.js";

const { code } = view.table;
// Stored, since the host who was replaced is the one who was not here to see it.
const stored = recall("host", { code: "", seat: 0 });
// By seat, so that a host who moves to another device is no news.
let known = stored.code === code ? stored.seat : undefined;

onUpdate(() => {
  const seat = hostSeat();
  if (!seat || seat.id === known || isOver(view.table)) return;
  if (known !== undefined) {
    const name = isolated(seat.name);
    toast(
      iAmHost() ? gettext("You’re the host now.") : gettext("%(name)s is the host now.", { name }),
    );
  }
  known = seat.id;
  remember("host", { code, seat: known });
});
