/** The queue as it follows a player from page to page: waiting, matched or dropped. */

import { onPress } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import {
  forgetPlace,
  leaveQueue,
  lossSeenAt,
  noteLossSeen,
  notePlace,
  placeInQueue,
} from "./place.js";
import { callPrompt } from "./prompt.js";

/** @import { Connection } from "../lib/connection.js" */
/** @import { Matched, Queued, Table, Unqueued } from "../types.js" */

const LOSS_TOLD_MS = 30_000;

const { showCall, hideCall } = callPrompt("incoming-call");

/** That the place is lost is old news after a while, or once the player has sat down elsewhere. */
export function stopTellingLoss() {
  if (!lossSeenAt()) return;
  forgetPlace();
  hideCall();
}

/** @param {Connection} socket */
export function followQueue(socket) {
  const isHome = Boolean(document.getElementById("searching"));
  // A table's page has no room for one.
  const reminder = document.getElementById("still-queued");
  /** @type {Queued | Matched | Unqueued | null} */
  let latest = null;
  let isLossUnseen = false;
  let lossTimer = 0;

  if (reminder) onPress("leave-queue", () => leaveQueue(socket));
  socket.on({ queued, matched, unqueued });
  document.addEventListener("visibilitychange", timeLoss);

  /** Returns the news before it. @param {Queued | Matched | Unqueued} news */
  function take(news) {
    const before = latest;
    latest = news;
    if (reminder) reminder.hidden = news.type !== "queued";
    // After a reconnection it is said again, and that answers no prompt.
    if (news.type === "unqueued" && before?.type === "unqueued") return before;
    hideCall();
    isLossUnseen = false;
    clearTimeout(lossTimer);
    return before;
  }

  /** @param {Queued} news */
  function queued(news) {
    const before = take(news);
    notePlace(news.players);
    if (before?.type === "matched") {
      if (!isAt(before)) toast(gettext("That match fell through. You’re first in the queue."));
    } else if (before?.type !== "queued" && !reminder && !isHome) {
      toast(gettext("You’re in the queue. You’ll be told here of your match."));
    }
  }

  /** @param {Matched} match */
  function matched(match) {
    take(match);
    if (isAt(match)) return forgetPlace();
    if (isHome) return goTo(match);
    showCall({
      title: gettext("Your match is ready"),
      seconds: match.seconds_left,
      yes: [pgettext("verb", "Play"), () => goTo(match)],
      no: [gettext("Decline"), () => leaveQueue(socket)],
    });
  }

  /** @param {Unqueued} news */
  async function unqueued(news) {
    const before = take(news);
    const match = before?.type === "matched" && !isAt(before) ? before : null;
    // Another tab or device may have gone to it, and then its clock is running.
    const hasBegun = match && (await isBeingPlayed(match));
    if (latest?.type !== "unqueued") return;
    if (hasBegun) {
      forgetPlace();
      // From now on it is the table that calls.
      socket.subscribe("listen");
    } else if (placeInQueue()) {
      sayDropped(placeInQueue(), match ? gettext("Your match went unanswered.") : "");
    }
  }

  /** Each page says it, since this one may be hidden or on its way out.
   * @param {number} players @param {string} note */
  function sayDropped(players, note) {
    if (lossSeenAt() && Date.now() > lossSeenAt() + LOSS_TOLD_MS) return stopTellingLoss();
    showCall({
      title: gettext("You’re no longer in the queue"),
      note,
      yes: [pgettext("the queue", "Rejoin"), () => rejoin(players)],
      no: [gettext("OK"), forgetPlace],
    });
    isLossUnseen = true;
    timeLoss();
  }

  /** Its time starts when it can be seen. */
  function timeLoss() {
    if (!isLossUnseen || document.visibilityState === "hidden") return;
    isLossUnseen = false;
    noteLossSeen();
    clearTimeout(lossTimer);
    const expire = () => {
      hideCall();
      stopTellingLoss();
    };
    lossTimer = setTimeout(expire, lossSeenAt() + LOSS_TOLD_MS - Date.now());
  }

  /** @param {number} players */
  async function rejoin(players) {
    clearTimeout(lossTimer);
    const reply = await socket.command("queue", { players, unless_playing: true });
    if (reply.type === "ack") return;
    // The place was used, on another device.
    if (reply.reason === "in_a_match") forgetPlace();
    if (reply.code !== "not_signed_in") return toast(reply.message);
    const here = encodeURIComponent(location.pathname + location.search);
    showCall({
      title: gettext("You’re logged out"),
      yes: [gettext("Log in"), () => location.assign(`/accounts/login?next=${here}`)],
      no: [gettext("Play as a guest"), playAsGuest],
    });
  }
}

function playAsGuest() {
  forgetPlace();
  location.assign("/");
}

/** @param {Matched} match */
const isAt = ({ code }) => location.pathname === `/t/${code}`;

/** @param {Matched} match */
const goTo = ({ code }) => location.assign(`/t/${code}`);

/** @param {Matched} match */
async function isBeingPlayed({ code }) {
  /** @type {Table | null} */
  const table = await fetch(`/api/tables/${code}`)
    .then((reply) => reply.json())
    .catch(() => null);
  return table?.status === "playing";
}
