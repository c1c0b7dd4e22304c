/** So that a round is not missed: the screen stays on, and notifications are offered. */

import { byId } from "../lib/dom.js";
import { largeScreen } from "../lib/television.js";
import { gettext } from "../lib/text.js";
import { keepAwakeWhile } from "../lib/wake_lock.js";
import { offerPushes } from "../notifications/offer.js";
import { obstacle } from "../notifications/subscription.js";
import { hasRoundsToCome, myGame, myRow, onUpdate, update, view } from "./state.js";

const isWaiting = () => myRow()?.state === "in" && hasRoundsToCome() && !myGame();

const offer = offerPushes({
  places: ["event"],
  isOn: "getsPushes" in byId("event").dataset,
  // The page does well enough without, so it gives no advice.
  placeNow: () => (isWaiting() && !obstacle() ? "event" : null),
  topic: () => `tournament.${view.me}`,
  question: () => gettext("Hear when a round begins?"),
  whenDeclined: gettext("Keep this page open, so as not to miss a round."),
  update,
});
onUpdate(offer.draw);

onUpdate(
  keepAwakeWhile(
    () => largeScreen.matches || (isWaiting() && view.tournament.status === "playing"),
  ),
);
