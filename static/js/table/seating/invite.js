/** Copying, sharing and showing the invite link. */

import { copyLink } from "../../lib/clipboard.js";
import { closeDialogs } from "../../lib/dialogs.js";
import { all, byId, inputById, onPress, show } from "../../lib/dom.js";
import { gettext } from "../../lib/text.js";

const link = inputById("invite-link").value;

for (const element of all("[data-copy]")) {
  onPress(element, () => {
    // Close dialogs first, since nothing outside an open dialog can be selected.
    closeDialogs();
    void copyLink(inputById(element.dataset.copy ?? "").value);
  });
}

show("share", "share" in navigator);
// Closing the share sheet rejects, and is no error.
onPress("share", () =>
  navigator.share({ title: gettext("Come and play Farkel"), url: link }).catch(() => {}),
);
onPress("invite-link", () => inputById("invite-link").select());
onPress("qr", () => {
  byId("qr").setAttribute("aria-pressed", `${byId("qr").getAttribute("aria-pressed") !== "true"}`);
});
