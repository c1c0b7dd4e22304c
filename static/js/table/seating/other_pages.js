/** What the site's other pages need to know of this table, should the player go to one. */

import { forgetPlace, noteSeat } from "../../calls/place.js";
import { stopTellingLoss } from "../../calls/queue.js";
import { isMine, isOver, mySeat, onUpdate, view } from "../state/view.js";

// Someone who has come to their quick match has not lost their place in the queue, but used it.
if (view.table.quick && mySeat() && !isOver(view.table)) forgetPlace();

let noted = false;

const mayBeCalled = () =>
  !isOver(view.newest) && [...view.newest.seats, ...view.newest.requests].some(isMine);

onUpdate(() => {
  if (noted || !mayBeCalled()) return;
  noted = true;
  stopTellingLoss();
  noteSeat(view.table.code);
});
// Again, since an answer to another tab may have wiped it.
addEventListener("pagehide", () => mayBeCalled() && noteSeat(view.table.code));
