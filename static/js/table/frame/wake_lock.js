/** Keeps the screen on during a game. */

import { keepAwakeWhile } from "../../lib/wake_lock.js";
import { onUpdate, view } from "../state/view.js";

onUpdate(
  keepAwakeWhile(() => {
    const { status, paused, turn_days } = view.newest;
    return status === "playing" && !paused && !turn_days;
  }),
);
