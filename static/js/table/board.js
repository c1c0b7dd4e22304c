/** The words and small dice around the roll: whose turn, the pick, the shortcuts and the tray. */

import { all, button, byId, h, redraw, setText, show } from "../lib/dom.js";
import { inlineName, pointsText, smallDice } from "../lib/pieces.js";
import { pickedKeep, shortcuts, tapKeep } from "./picking.js";
import { scene } from "./scene.js";
import { isMe, isMine, isOffline, mover, onUpdate, view } from "./view.js";

/** @import { PlayedTurn } from "../lib/turns.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{name?: string, text: string, tone?: "good" | "bad"}} Line */

onUpdate(() => {
  const { turn, seats } = view.table;
  const now = scene();
  const farkelled = view.farkel && now.ended;
  const seat = farkelled ? seats[farkelled.seat] : mover();
  if (!seat) return;

  Object.assign(byId("felt").dataset, {
    mood: view.farkel === "shown" ? "farkel" : "",
    mine: isMine(seat),
    lastRound: typeof turn?.to_beat === "number",
  });
  writeLine("headline", isMe(seat) ? { text: "Your turn" } : { name: seat.name, text: "’s turn" });
  setText("subline", farkelled ? "\u00a0" : subline());
  const points = farkelled ? farkelled.points : (turn?.points ?? 0) + (pickedKeep()?.points ?? 0);
  setText("turn-points", pointsText(points));
  show("paused", view.table.paused);
  writeLine("caption", caption(now));
  drawShortcuts();
  drawTray(now);
});

/** @param {string} id @param {Line} line */
function writeLine(id, line) {
  byId(id).dataset.tone = line.tone ?? "";
  redraw(byId(id), line, () => [line.name && inlineName(line.name), h("span", {}, line.text)]);
}

function subline() {
  const { turn, rules } = view.table;
  const seat = mover();
  if (!turn || !seat) return "";
  if (turn.all_away) return "Waiting for someone to come back";
  if (turn.nudged) return isMine(seat) ? "Nudge! Still there?" : "Nudged: a stand-in is on its way";
  if (turn.to_beat !== null) return `Last round · ${pointsText(turn.to_beat)} to beat`;
  if (turn.stand_in) return "A stand-in is playing";
  if (isOffline(seat)) return "Not connected just now";
  if (turn.bank_floor.reason === "opening" && turn.bank_floor.points) {
    return `${pointsText(turn.bank_floor.points)} to get on the board`;
  }
  return `${pointsText(rules.target - seat.score)} to go`;
}

/** @param {Scene} now @returns {Line} */
function caption({ ended }) {
  const { turn } = view.table;
  const mine = isMine(mover());
  if (view.farkel === "landing") return { text: "" };
  if (ended) return howItEnded(ended);
  if (!turn?.dice.length) return { text: isMe(mover()) ? "You go first" : "" };
  const keep = pickedKeep();
  if (!keep) return { text: mine ? "Tap the dice you want to keep" : "Choosing…" };
  const hot = keep.dice.length === turn.dice.length ? " · Hot dice!" : "";
  return { text: `${keep.name} = ${pointsText(keep.points)}${hot}`, tone: "good" };
}

/** @param {PlayedTurn} turn @returns {Line} */
function howItEnded({ seat, outcome, points, penalty }) {
  const player = view.table.seats[seat];
  const name = isMe(player) ? "You" : player.name;
  if (outcome === "banked") return { name, text: ` banked ${pointsText(points)}`, tone: "good" };
  if (outcome !== "farkel") return outcome ? { name, text: " resigned" } : { text: "" };
  const lost = points ? ` and lost ${pointsText(points)}` : "";
  const fine = penalty ? ` · penalty ${pointsText(penalty)}` : "";
  return { name, text: ` farkelled${lost}${fine}`, tone: "bad" };
}

function drawShortcuts() {
  const keeps = isMine(mover()) ? shortcuts() : [];
  redraw(byId("shortcuts"), keeps, () =>
    keeps.map((keep) =>
      button("shortcut", () => tapKeep(keep), smallDice(keep.dice), pointsText(keep.points)),
    ),
  );
  all(".shortcut").forEach((element, index) => {
    element.setAttribute("aria-pressed", `${keeps[index] === pickedKeep()}`);
  });
}

/** @param {Scene} now */
function drawTray({ tray, ended }) {
  const element = byId("tray");
  const grew = tray.length === element.children.length + 1;
  const keeps = tray.map(({ dice, points }) => ({ dice, points }));
  element.classList.toggle("lost", view.farkel !== "landing" && ended?.outcome === "farkel");
  const drawn = redraw(element, keeps, () =>
    keeps.map(({ dice, points }) => h("li", {}, smallDice(dice), pointsText(points))),
  );
  if (!drawn) return;
  if (grew) element.lastElementChild?.classList.add("arriving");
  element.scrollLeft = element.scrollWidth;
}
