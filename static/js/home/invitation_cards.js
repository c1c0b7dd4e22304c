/** The home page's list of invitations. */

import { answer, invitationTerms, invitationTitle } from "../calls/invitations.js";
import { callBack } from "../lib/attention.js";
import { button, byId, h, redraw, show } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/text.js";

/** @import { Connection } from "../lib/connection.js" */
/** @import { Invitation } from "../types.js" */

/** @param {Connection} socket @param {Invitation[]} opening those that the page came with */
export function listInvitations(socket, opening) {
  const known = new Set(opening.map(({ code }) => code));

  /** @param {Invitation[]} invitations */
  function draw(invitations) {
    show("invitations-section", invitations.length);
    redraw(byId("invitations"), invitations, () => invitations.map(card));
    for (const invitation of invitations.filter(({ code }) => !known.has(code))) {
      known.add(invitation.code);
      callBack(invitationTitle(invitation));
    }
  }

  /** @param {Invitation} invitation */
  function card(invitation) {
    const { code, player } = invitation;
    return h(
      "li.card.invitation",
      {},
      h("b", {}, invitationTitle(invitation)),
      h("span.help", {}, invitationTerms(invitation)),
      h(
        "div.answers",
        {},
        button("button.primary", () => answer(socket, code, true), gettext("Accept")),
        button("button", () => answer(socket, code, false), gettext("Decline")),
        h("a.button.quiet", { href: `/people/${player}/block` }, pgettext("verb", "Block")),
      ),
    );
  }

  socket.on({ invitations: ({ received }) => draw(received) });
  draw(opening);
}
