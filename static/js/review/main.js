/** The review page. It is drawn from the record at once; the solver's part follows. */

import { scoreSheet } from "../game/score_sheet.js";
import { shareResultOn } from "../game/share_result.js";
import { sheetEntries } from "../game/turns.js";
import { openDialog } from "../lib/dialogs.js";
import { byId, onPress } from "../lib/dom.js";
import { loadAnalysis } from "./analysis.js";
import { linkTo, mine, moveWith, players, record } from "./game.js";
import { listenForRematch } from "./rematch.js";
import { followAddress } from "./stepping.js";
import "../page/dates.js";
import "./charts.js";
import "./dice_check.js";
import "./replay.js";
import "./summary.js";
import "./verdicts.js";

const first = record.events[0].seat ?? 0;
const sheet = scoreSheet(players, sheetEntries(record.events), first, (turn) =>
  linkTo(moveWith(turn.last)),
);
byId("sheet").append(...sheet.filter((part) => part !== false));

followAddress();
void loadAnalysis();
if (document.getElementById("share-result")) offerSharing();
if (document.getElementById("rematch-call")) listenForRematch(record.code, mine);

/** Someone who played without a name gives one first, or the result would be "Guest"'s. */
function offerSharing() {
  if (!document.getElementById("first-name")) return shareResultOn("share-result", () => record);
  onPress("share-result", () => openDialog("first-name"));
  if (byId("first-name-problem").textContent) openDialog("first-name");
}
