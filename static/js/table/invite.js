/** Copying, sharing and showing the invite link. */

import { all, byId, h, inputById, onPress, show } from "../lib/dom.js";
import { gettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";

const link = inputById("invite-link").value;

for (const element of all("[data-copy]")) {
  element.addEventListener("click", async () => {
    const text = inputById(element.dataset.copy ?? "").value;
    const copied = await copy(text, element);
    element.closest("dialog")?.close();
    toast(copied ? gettext("Link copied") : gettext("Copy this link: %(link)s", { link: text }));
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

/** @param {string} text @param {HTMLElement} pressed */
async function copy(text, pressed) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A plain-http page on a LAN has no clipboard API.
    const field = /** @type {HTMLInputElement} */ (
      h("input.unseen", { value: text, readonly: "" })
    );
    pressed.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    pressed.focus();
    return copied;
  }
}
