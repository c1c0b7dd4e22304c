/** The daily game's page. */

import { share } from "../lib/share.js";
import "./today.js";

const button = document.getElementById("share");
button?.addEventListener("click", () => {
  const { text = "", url = "" } = button.dataset;
  void share({ text, url });
});
