/** The offer of notifications in templates/notifications/offer.html. A page says where and why. */

import { enable, onPress, setText, show } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { gettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { isSubscribed, obstacle, turnOn } from "./subscription.js";

/**
 * @typedef {object} Offer
 * @property {string[]} places each `place` at which the page includes the template
 * @property {boolean} isOn as far as the site knows
 * @property {() => string | null} placeNow where it is of use, if anywhere
 * @property {() => string} topic saying no to one says nothing of another
 * @property {() => string} question
 * @property {string} whenDeclined what is said then
 * @property {() => void} update redraws the page, which calls `draw`
 */

const ASK_AGAIN_AFTER_MS = 30 * 24 * 60 * 60_000;

/** @param {Offer} offer */
export function offerPushes({ places, isOn, placeNow, topic, question, whenDeclined, update }) {
  let asking = false;
  let answered = false;
  const declineKey = () => `push_declined.${topic()}`;

  for (const place of places) {
    onPress(`push-on-${place}`, async () => {
      asking = answered = true;
      update();
      isOn = await turnOn();
      asking = false;
      if (isOn) toast(gettext("Notifications are on. You can close this page."));
      update();
    });
    onPress(`push-later-${place}`, () => {
      answered = true;
      remember(declineKey(), Date.now());
      toast(whenDeclined);
      update();
    });
  }

  // The browser may have ended the subscription without telling the site.
  if (isOn) {
    void isSubscribed().then((subscribed) => {
      isOn = subscribed;
      update();
    });
  }

  function draw() {
    const isDeclined = Date.now() - recall(declineKey(), 0) < ASK_AGAIN_AFTER_MS;
    const offered = isOn || isDeclined ? null : placeNow();
    for (const place of places) show(`push-offer-${place}`, place === offered);
    if (!offered) return;
    setText(`push-reason-${offered}`, obstacleInWords() ?? question());
    show(`push-on-${offered}`, !obstacle());
    show(`push-help-${offered}`, obstacle());
    enable(`push-on-${offered}`, !asking);
  }

  return { draw, isAnswered: () => answered };
}

function obstacleInWords() {
  switch (obstacle()) {
    case "plain_http":
      return gettext("Notifications need an https address.");
    case "home_screen":
      return gettext("For notifications, add Farkel to your Home Screen.");
    case "blocked":
      return gettext("This browser blocks notifications.");
    case "unsupported":
      return gettext("This browser has no notifications.");
    default:
      return null;
  }
}
