/** Copying, sharing and showing the invite link. */

import { all, byId, h, inputById, onPress, show } from "../lib/dom.js";
import { toast } from "../lib/toast.js";

const link = byId("table").dataset.invite ?? "";

for (const element of all("[data-copy-invite]")) {
  element.addEventListener("click", async () => {
    const copied = await copy(element);
    element.closest("dialog")?.close();
    toast(copied ? "Link copied" : `Copy this link: ${link}`);
  });
}

show("share", "share" in navigator);
// Closing the share sheet rejects, and is no error.
onPress("share", () =>
  navigator.share({ title: "Come and play Farkel", url: link }).catch(() => {}),
);
onPress("invite-link", () => inputById("invite-link").select());
onPress("qr", () => {
  byId("qr").setAttribute("aria-pressed", `${byId("qr").getAttribute("aria-pressed") !== "true"}`);
});

/** @param {HTMLElement} pressed */
async function copy(pressed) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    // A plain-http page on a LAN has no clipboard API.
    const field = /** @type {HTMLInputElement} */ (
      h("input.unseen", { value: link, readonly: "" })
    );
    pressed.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    pressed.focus();
    return copied;
  }
}
