/** The page of all a player's games. */

import "../page/dates.js";
import { dataIn } from "../lib/dom.js";
import { drawMyCards } from "./my_games.js";

drawMyCards("all-my-games", dataIn("cards"));
