/** The table's keys. */

import { playByKeys, pressShown } from "../../game/keys.js";
import { shortcuts, tapDie, tapKeep } from "../play/picking.js";
import { view } from "../state/view.js";

playByKeys({
  onDie: tapDie,
  letters: {
    s: () => pressShown("skip"),
    h: () => pressShown("hint"),
    a: () => shortcuts().slice(0, 1).forEach(tapKeep),
  },
  applies: () => !view.table.sheet,
});
