/** The review page of a score pad, which has only its sheet. */

import { scoreSheet } from "../game/score_sheet.js";
import { shareResultOn } from "../game/share_result.js";
import { sheetEntries } from "../game/turns.js";
import { Connection } from "../lib/connection.js";
import { byId, dataIn } from "../lib/dom.js";
import { listenForRematch } from "./rematch.js";
import "../page/dates.js";

/** @import { GameEvent } from "../types.js" */

const { record, players, mine } = dataIn("game");

const sheet = scoreSheet(players, sheetEntries(record.events), record.first);
byId("sheet").append(...sheet.filter((part) => part !== false));

shareResultOn("share-result", () => record);

/** @param {GameEvent[]} events */
const summary = (events) => events.map(({ type, points }) => [type, points]).join();

if (document.getElementById("rematch-call")) listenForRematch(record.code, mine);
// Until the rematch, a correction can change the result, or reopen the game.
Connection.ofPage?.on({
  state: ({ table }) => summary(table.sheet ?? []) === summary(record.events) || location.reload(),
});
