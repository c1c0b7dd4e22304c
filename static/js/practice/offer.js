/** A question about a piggyback offer has no dice to pick, only its two buttons. */

import { playByKeys } from "../game/keys.js";

playByKeys();
