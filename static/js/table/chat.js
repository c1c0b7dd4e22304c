/** Chat, reactions, and muting and barring people. */

import { all, button, byId, h, inputById, redraw, setText, show } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { inlineName, isolated, nameLabel } from "../lib/pieces.js";
import { gettext, pgettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { isInView } from "./panel.js";
import { bubble } from "./seats.js";
import { handlers, send } from "./server.js";
import { iAmHost, isMine, mover, onUpdate, update, view } from "./view.js";

/** @import { ChatMessage } from "../types.js" */

const KEPT_MESSAGES = 200;
/** Reactions appear where Bank was, and must not catch the second tap of a double tap. */
const SETTLE_MS = 600;

const reactions = new Set(all("[data-reaction]").map((element) => element.textContent));
/** @type {ChatMessage[]} */
let messages = [];
/** @type {string | null} */
let channel = null;
let unread = false;
let myTurnSeenAt = Number.NEGATIVE_INFINITY;
let wasMyTurn = false;

/** Muting is this browser's own business, and holds at every table. @returns {string[]} */
const muted = () => recall("muted", []);

/** @param {{channel: string, messages: ChatMessage[]}} history */
handlers.chat_history = (history) => {
  const newest = history.messages.at(-1)?.n ?? 0;
  const since = channel === null || channel === history.channel ? messages : [];
  messages = [...history.messages, ...since.filter((message) => message.n > newest)];
  channel = history.channel;
  update();
};

/** @param {ChatMessage} message */
handlers.chat = (message) => {
  if (messages.some(({ n }) => n === message.n)) return;
  messages = [...messages, message].slice(-KEPT_MESSAGES);
  const shown =
    muted().includes(message.player) ||
    (reactions.has(message.text) && bubble(message.player, message.text));
  if (!shown && !isMine(message) && !isInView("chat")) {
    unread = true;
    toast(
      gettext("%(name)s: %(message)s", {
        name: isolated(message.name),
        message: isolated(message.text),
      }),
    );
  }
  update();
};

/** @param {{n: number}} removed */
handlers.chat_removed = (removed) => {
  messages = messages.filter(({ n }) => n !== removed.n);
  update();
};

document.getElementById("chat-form")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = inputById("chat-text");
  const text = field.value;
  if (!text.trim()) return;
  field.value = "";
  if (!(await say(text))) field.value ||= text;
});

for (const element of all("[data-reaction]")) {
  element.addEventListener("click", () => {
    if (performance.now() - myTurnSeenAt > SETTLE_MS) void say(element.textContent ?? "");
  });
}

/** @param {string} text */
const say = (text) => send("chat", { text: text.slice(0, 1000) });

onUpdate(() => {
  if (wasMyTurn && !isMine(mover())) myTurnSeenAt = performance.now();
  wasMyTurn = isMine(mover());
  unread &&= !isInView("chat");
  for (const dot of all(".unread")) dot.hidden = !unread;
  setText("chat-about", about());
  const heard = messages.filter((message) => !muted().includes(message.player));
  const data = [heard, isInView("chat"), view.table.seats.map((seat) => seat.player)];
  if (redraw(byId("messages"), data, () => heard.map(line)))
    byId("chat-scroll").scrollTo({ top: 1e6 });
  drawPeople();
});

function about() {
  if (channel === "watchers") return gettext("Watchers’ chat. The players can’t see it.");
  if (channel === null)
    return view.connection === "live" ? gettext("The chat is for those who were here.") : "";
  return view.table.public
    ? gettext("Players’ chat. Watchers have their own.")
    : gettext("Everyone here can read this.");
}

/** @param {ChatMessage} message */
function line({ player, name, text }) {
  const colour = view.table.seats.findIndex((seat) => seat.player === player);
  return h("li", { "data-colour": colour }, h("b", {}, inlineName(name)), inlineName(text));
}

/** Everyone met on this page, kept so that a barred player who has gone can be let back. */
const people = /** @type {Map<string, string>} */ (new Map());

function drawPeople() {
  for (const { player, name } of [...messages, ...view.table.seats]) {
    if (player && player !== view.me) people.set(player, name);
  }
  const { barred } = view.table;
  for (const player of iAmHost() ? barred : [])
    people.set(player, people.get(player) ?? gettext("A barred visitor"));
  show("people", people.size);
  setText("people-title", iAmHost() ? gettext("Mute or bar someone") : gettext("Mute someone"));
  redraw(byId("people-list"), [[...people], muted(), barred, iAmHost()], () =>
    [...people].map(([player, name]) => {
      const [isMuted, isBarred] = [muted().includes(player), barred.includes(player)];
      const bar = () => send(isBarred ? "unbar" : "bar", { player });
      return h(
        "li",
        {},
        nameLabel(name),
        button(
          "button",
          () => setMuted(player, !isMuted),
          isMuted ? gettext("Unmute") : pgettext("verb", "Mute"),
        ),
        iAmHost() &&
          button(
            "button.danger",
            bar,
            isBarred ? gettext("Let back") : pgettext("keep someone out", "Bar"),
          ),
      );
    }),
  );
}

/** @param {string} player @param {boolean} mute */
function setMuted(player, mute) {
  const others = muted().filter((other) => other !== player);
  remember("muted", mute ? [...others, player] : others);
  update();
}
