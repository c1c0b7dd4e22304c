/** Invitations on any page: one to answer, or the news that the player's own was declined. */

import { h } from "../lib/dom.js";
import { onRemembered, recall, remember } from "../lib/memory.js";
import { isolated } from "../lib/names.js";
import { gettext, ngettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { callPrompt } from "./prompt.js";

/** @import { Connection } from "../lib/connection.js" */
/** @import { Invitation, Invitations, SentInvitation } from "../types.js" */

const DISMISSALS_KEPT = 100;

const { showCall, hideCall } = callPrompt("invitation-call");

const dismissed = () => recall("invitations-seen", /** @type {string[]} */ ([]));

/** @param {Invitation} invitation */
export const invitationTitle = ({ name, is_rematch }) =>
  is_rematch
    ? gettext("%(name)s wants a rematch", { name: isolated(name) })
    : gettext("%(name)s invites you to play", { name: isolated(name) });

/** @param {Invitation} invitation */
export function invitationTerms({ turn_days, rules }) {
  const pace = turn_days
    ? ngettext("%(count)s day a turn", "%(count)s days a turn", turn_days)
    : gettext("Together now");
  return `${pace} · ${rules}`;
}

/** @param {Connection} socket @param {string} code @param {boolean} accept */
export async function answer(socket, code, accept) {
  const reply = await socket.command("answer_invitation", { code, accept });
  if (reply.type === "error") toast(reply.message);
  else if (accept) location.assign(`/t/${code}`);
}

/** @param {Connection} socket */
export function followInvitations(socket) {
  // The home page lists them, and a table's own page has all its news.
  const isHome = Boolean(document.getElementById("invitations"));
  const isElsewhere = (/** @type {{code: string}} */ { code }) =>
    !isHome && location.pathname !== `/t/${code}`;
  /** @type {Omit<Invitations, "type">} */
  let latest = { received: [], sent: [] };
  let shown = "";

  socket.on({
    invitations: (news) => {
      latest = news;
      const seenHere = news.sent.filter((sent) => sent.declined && !isElsewhere(sent));
      dismiss(...seenHere.map(keyOf));
    },
  });
  onRemembered("invitations-seen", draw);

  function draw() {
    const isNews = (/** @type {Invitation | SentInvitation} */ each) =>
      isElsewhere(each) && !dismissed().includes(keyOf(each));
    // A game's result offers its rematch.
    const invitation = latest.received.find((each) => !each.is_rematch && isNews(each));
    const refusal = latest.sent.find((each) => each.declined && isNews(each));
    // Drawing it again would ring again, and move the buttons from under a finger.
    const showing = JSON.stringify(invitation ?? refusal ?? "");
    if (showing === shown) return;
    shown = showing;
    if (invitation) offer(invitation);
    else if (refusal) sayDeclined(refusal);
    else hideCall();
  }

  /** @param {Invitation} invitation */
  function offer(invitation) {
    showCall({
      title: invitationTitle(invitation),
      note: h("span.one-line", {}, invitationTerms(invitation)),
      yes: [gettext("Accept"), () => answer(socket, invitation.code, true)],
      no: [gettext("Decline"), () => answer(socket, invitation.code, false)],
      later: [gettext("Later"), () => dismiss(keyOf(invitation))],
    });
  }

  /** @param {SentInvitation} sent */
  function sayDeclined(sent) {
    showCall({
      title: gettext("%(name)s declined your invitation", { name: isolated(sent.name) }),
      yes: [gettext("OK"), () => dismiss(keyOf(sent))],
      no: [gettext("See the table"), () => location.assign(`/t/${sent.code}`)],
    });
  }

  /** @param {string[]} keys */
  function dismiss(...keys) {
    const all = new Set([...dismissed(), ...keys]);
    if (keys.length) remember("invitations-seen", [...all].slice(-DISMISSALS_KEPT));
    draw();
  }
}

/** @param {Invitation | SentInvitation} each */
const keyOf = (each) => ("declined" in each ? `${each.code} ${each.name}` : each.code);
