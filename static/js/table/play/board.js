/** The words and small dice around the roll: whose turn, the pick, the shortcuts and the tray. */

import { pointsText, smallDice } from "../../game/pieces.js";
import { all, button, byId, h, redraw, setText, show } from "../../lib/dom.js";
import { inlineName } from "../../lib/names.js";
import { gettext, isRightToLeft, percentText, withNodes } from "../../lib/text.js";
import { isMe, isMine, mover, onUpdate, view } from "../state/view.js";
import { caption, isLastRound, subline } from "./lines.js";
import { pickedKeep, shortcuts, tapKeep } from "./picking.js";
import { scene } from "./scene.js";

/** @import { Line } from "./lines.js" */
/** @import { Scene } from "./scene.js" */

onUpdate(() => {
  const { turn, seats } = view.table;
  const now = scene();
  const farkelled = view.farkel && now.ended;
  const seat = farkelled ? seats[farkelled.seat] : mover();
  if (view.table.status === "waiting") writeLine("headline", { text: gettext("Starting…") });
  if (!seat) return;

  Object.assign(byId("felt").dataset, {
    mood: view.farkel === "shown" ? "farkel" : "",
    mine: isMine(seat),
    lastRound: Boolean(turn && isLastRound(turn)),
  });
  const theirs = { name: seat.name, text: gettext("%(name)s’s turn") };
  writeLine("headline", isMe(seat) ? { text: gettext("Your turn") } : theirs);
  if (view.farkel !== "landing") setText("subline", farkelled ? "\u00a0" : subline());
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
  redraw(byId(id), line, () =>
    withNodes(line.text, { name: inlineName(line.name ?? "") }).map((part) =>
      typeof part === "string" ? h("span", {}, part) : part,
    ),
  );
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
function drawTray({ tray, carried, ended }) {
  const element = byId("tray");
  const grew = tray.length + Number(carried > 0) === element.children.length + 1;
  const keeps = tray.map(({ dice, points }) => ({ dice, points }));
  const offer = offerText();
  element.classList.toggle("lost", view.farkel !== "landing" && ended?.outcome === "farkel");
  const drawn = redraw(element, [offer, carried, keeps], () => [
    offer && h("li.offered", {}, offer),
    carried > 0 &&
      h("li.carried", {}, gettext("Piggyback %(points)s", { points: pointsText(carried) })),
    ...keeps.map(({ dice, points }) => h("li", {}, smallDice(dice), pointsText(points))),
  ]);
  if (!drawn) return;
  if (grew) element.lastElementChild?.classList.add("arriving");
  element.scrollLeft = isRightToLeft() ? -element.scrollWidth : element.scrollWidth;
}

function offerText() {
  const { turn } = view.table;
  if (!turn?.offer) return "";
  return gettext("%(points)s on offer · %(percent)s farkel risk", {
    points: pointsText(turn.offer.points),
    percent: percentText((turn.offer_risk ?? 0) * 100),
  });
}
