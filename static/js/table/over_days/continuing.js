/** A live game that has to break up goes on over days. */

import { closeDialogs } from "../../lib/dialogs.js";
import { byId, inputById, show } from "../../lib/dom.js";
import { ngettext } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { sendOnce } from "../state/server.js";
import { isOverDays, onUpdate, view } from "../state/view.js";

let wasOverDays = isOverDays();

byId("continue-form").addEventListener("submit", (event) => {
  event.preventDefault();
  closeDialogs();
  void sendOnce("continue_over_days", { turn_days: Number(inputById("continue-days").value) });
});

onUpdate(() => {
  const { kind, status, turn_days, seats } = view.table;
  const devices = new Set(seats.flatMap(({ player, resigned }) => (!resigned && player) || []));
  show("open-continue", kind === "live" && devices.size > 1);
  if (turn_days && !wasOverDays && status === "playing") {
    toast(
      ngettext(
        "This game now goes on over days, with %(count)s day for each turn. You can close the page.",
        "This game now goes on over days, with %(count)s days for each turn. You can close the page.",
        turn_days,
      ),
    );
  }
  wasOverDays = isOverDays();
});
