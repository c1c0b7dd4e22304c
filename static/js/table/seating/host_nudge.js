/** Nudging a host who neither starts nor resumes the game, and the host's answer. */

import { byId, onPress, setText, show } from "../../lib/dom.js";
import { isolated } from "../../lib/names.js";
import { putOnTop } from "../../lib/on_top.js";
import { gettext, numberText } from "../../lib/text.js";
import { sendOnce } from "../state/server.js";
import { hostSeat, iAmHost, mySeats, onTick, secondsSince, view } from "../state/view.js";

const isNudged = () => typeof view.newest.host_nudge?.seconds_left === "number";

export const iAmNudgedAsHost = () => iAmHost() && isNudged();

onPress("nudge-host", () => sendOnce("nudge_host"));
onPress("host-here", () => sendOnce("back"));
putOnTop(byId("host-nudged"));

onTick(() => {
  const nudge = view.newest.host_nudge;
  const waited = secondsSince(view.receivedAt);
  const waiting = !iAmHost() && mySeats().some((seat) => !seat.resigned);
  show("host-nudged", iAmNudgedAsHost());
  show("host-idle", waiting && nudge && (isNudged() || waited > nudge.nudge_in));
  show("nudge-host", !isNudged());
  if (!nudge) return;

  const name = isolated(hostSeat()?.name ?? "");
  setText(
    "host-idle-text",
    isNudged()
      ? gettext("Unless %(name)s answers, the next player becomes host.", { name })
      : gettext("Still waiting for %(name)s, the host.", { name }),
  );
  const left = Math.max(0, Math.ceil((nudge.seconds_left ?? 0) - waited));
  for (const id of ["host-idle-left", "host-nudged-left"])
    setText(id, isNudged() ? numberText(left) : "");
});
