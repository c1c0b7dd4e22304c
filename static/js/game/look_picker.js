/** The radio buttons for a colour and an avatar. The avatars are shown in the colour picked. */

import { byId } from "../lib/dom.js";

export const picker = byId("look-picker");

picker.addEventListener("change", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  if (name === "colour") picker.dataset.colour = value;
});
