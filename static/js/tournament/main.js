/** A tournament's page. */

import { copyLink } from "../lib/clipboard.js";
import { byId, onPress, show } from "../lib/dom.js";
import { share } from "../lib/share.js";
import { largeScreen, markWhileAttended } from "../lib/television.js";
import "./ending.js";
import "./heading.js";
import "./my_part.js";
import "./paging.js";
import { hasRoundsToCome, onUpdate, update } from "./state.js";
import "./tables.js";
import "./to_table.js";
import "./waiting.js";

const url = byId("event-link").textContent ?? "";
onPress("copy-link", () => copyLink(url));
onPress("share", () => share({ url }));
show("share", "share" in navigator);
onUpdate(() => show("invitation", hasRoundsToCome()));

markWhileAttended(byId("event"));
largeScreen.addEventListener("change", update);
update();
