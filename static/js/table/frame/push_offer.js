/** Offers notifications where they are of use: in a waiting room, and in a game over days. */

import { byId } from "../../lib/dom.js";
import { gettext } from "../../lib/text.js";
import { offerPushes } from "../../notifications/offer.js";
import { obstacle } from "../../notifications/subscription.js";
import { iAmHost, isMine, isStillIn, mover, onUpdate, update, view } from "../state/view.js";

function placeNow() {
  const { kind, status, public: isPublic } = view.table;
  if (!isStillIn()) return null;
  if (kind === "days") {
    if (status === "playing") return isMine(mover()) || view.farkel ? null : "play";
    return status === "waiting" ? "room" : null;
  }
  // A live table does well enough without, so it gets no advice.
  const waitsForFriends = kind === "live" && status === "waiting" && !isPublic && iAmHost();
  return waitsForFriends && !obstacle() ? "room" : null;
}

// Mere advice gives way to every other prompt.
if (obstacle()) byId("push-offer-play").parentElement?.append(byId("push-offer-play"));

const offer = offerPushes({
  places: ["room", "play"],
  isOn: "getsPushes" in byId("table").dataset,
  placeNow,
  topic: () => `${view.table.kind}.${view.me}`,
  question: () =>
    view.table.kind === "days"
      ? gettext("Hear when it’s your turn?")
      : gettext("Hear when a friend sits down?"),
  whenDeclined: gettext("You can turn on notifications from the menu."),
  update,
});
onUpdate(offer.draw);

/** On this page. */
export const hasAnsweredPushOffer = offer.isAnswered;
