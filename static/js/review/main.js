/** The review page. It is drawn from the record at once; the solver's part follows. */

import { scoreSheet } from "../game/score_sheet.js";
import { shareResultOn } from "../game/share_result.js";
import { sheetEntries } from "../game/turns.js";
import { byId } from "../lib/dom.js";
import { loadAnalysis } from "./analysis.js";
import { linkTo, mine, moveWith, players, record } from "./game.js";
import { listenForRematch } from "./rematch.js";
import { followAddress } from "./stepping.js";
import "../lib/dates.js";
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
if (document.getElementById("share-result")) shareResultOn("share-result", () => record);
if (document.getElementById("rematch-call")) listenForRematch(record.code, mine);
