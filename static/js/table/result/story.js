/** The game's story, under the result. The server tells it. */

import { avatarOf } from "../../game/pieces.js";
import { all, byId, show } from "../../lib/dom.js";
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
    addLooks();
    show("story", story);
    spreadAvatars();
  } catch {
    askedAt = -1;
  }
});

new ResizeObserver(spreadAvatars).observe(card);

function addLooks() {
  const { seats } = view.table;
  for (const name of all("[data-seat]", card)) {
    name.prepend(avatarOf(seats[Number(name.dataset.seat)]));
  }
  const ends = [...card.querySelectorAll("polyline")].map((line, number) => {
    line.dataset.colour = seats[number].colour;
    return { seat: seats[number], y: line.points[line.points.length - 1].y };
  });
  // From the last to the leader, which is the order that they are spread in.
  for (const { seat, y } of ends.sort((a, b) => b.y - a.y)) {
    all(".race", card)[0].appendChild(avatarOf(seat)).style.top = `${y}%`;
  }
}

/** Of two that would overlap at the finish, the one with more points stands further ahead. */
function spreadAvatars() {
  const [race] = all(".race", card);
  /** The top of the last avatar in each lane. */
  const lanes = /** @type {number[]} */ ([]);
  for (const avatar of all(".race .avatar", card)) {
    const { offsetTop: top, offsetHeight: height } = avatar;
    const free = lanes.findIndex((below) => below - top >= height);
    const lane = free < 0 ? lanes.length : free;
    lanes[lane] = top;
    avatar.style.setProperty("--lane", `${lane}`);
  }
  race?.style.setProperty("--lanes", `${lanes.length}`);
}
