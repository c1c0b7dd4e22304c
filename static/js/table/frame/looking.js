/** Tells the site that the player has this table in front of them, so that it sends no push. */

import { tidy } from "../../notifications/tidying.js";
import { socket } from "../state/server.js";
import { mySeat, onTick, view } from "../state/view.js";

const REPORT_EVERY_MS = 20_000;
// A screen that nobody has touched for so long was left on, and its player should be called.
const UNATTENDED_MS = 10 * 60_000;

let touchedAt = performance.now();
/** The last report, while it stands. @type {{version: number, at: number} | null} */
let reported = null;
let hasReported = false;

/** Nothing is pushed about a live game while it is played, so its moves cost no reports. */
function couldBePushed() {
  const { kind, status, public: isPublic, tournament, sheet } = view.newest;
  // Online, connecting says that the player has come. With real dice, one look does.
  if (tournament) return Boolean(sheet && mySeat()) && !hasReported;
  const isLive = kind !== "days" && status === "playing";
  return Boolean(mySeat()) && !isPublic && kind !== "pad" && !isLive;
}

function report() {
  const { version } = view.newest;
  const at = performance.now();
  if (view.connection === "lost") {
    reported = null;
  } else if (document.visibilityState === "visible" && at - touchedAt < UNATTENDED_MS) {
    // Each version is reported, so that the site knows which news has been seen.
    const stands = reported?.version === version && at - reported.at < REPORT_EVERY_MS;
    if (stands || view.connection === "connecting" || !couldBePushed()) return;
    reported = { version, at };
    hasReported = true;
    socket.mention({ type: "looking", visible: true });
  } else if (reported) {
    reported = null;
    socket.mention({ type: "looking", visible: false });
  }
}

for (const sign of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
  document.addEventListener(sign, () => {
    touchedAt = performance.now();
  });
}
document.addEventListener("visibilitychange", report);
onTick(report);

// A turn that is played or comes round here changes the number on the icon.
let moverBefore = view.newest.turn?.seat;
onTick(() => {
  const { kind, turn } = view.newest;
  if (kind === "days" && turn?.seat !== moverBefore) void tidy();
  moverBefore = turn?.seat;
});
