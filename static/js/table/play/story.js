/** The game's story, under the result. The server tells it. */

import { byId, show } from "../../lib/dom.js";
import { isOver, onUpdate, view } from "../state/view.js";

const card = byId("story");
/** A correction on a score pad makes it another story. */
let askedAt = -1;

onUpdate(async () => {
  const { event_count: events, code } = view.table;
  if (!isOver(view.table) || askedAt === events || view.connection !== "live") return;
  askedAt = events;
  try {
    const reply = await fetch(`/t/${code}/story`, { redirect: "manual" });
    const story = reply.ok ? (await reply.text()).trim() : "";
    if (askedAt !== events) return;
    card.innerHTML = story;
    show("story", story);
  } catch {
    askedAt = -1;
  }
});
