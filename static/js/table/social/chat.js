/** Chat and reactions. */

import { all, byId, h, inputById, onPress, setText } from "../../lib/dom.js";
import { recall, recallInTab, remember, rememberInTab } from "../../lib/memory.js";
import { inlineName, isolated } from "../../lib/names.js";
import { firstLetters, gettext } from "../../lib/text.js";
import { toast } from "../../lib/toast.js";
import { isInView } from "../frame/panel.js";
import { bubble } from "../play/seats.js";
import { handlers, send } from "../state/server.js";
import { isMine, onUpdate, update, view } from "../state/view.js";
import { drawPeople, muted } from "./people.js";

/** @import { ChatMessage } from "../../types.js" */

const KEPT_MESSAGES = 200;
const TOASTED_LETTERS = 70;
const NEAR_THE_END_PX = 40;

const reactions = new Set(all("[data-reaction]").map((element) => element.textContent));
/** @type {ChatMessage[]} */
let messages = [];
/** @type {string | null} */
let channel = null;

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
  // One whose broadcast was lost comes late.
  messages = [...messages, message].sort((a, b) => a.n - b.n).slice(-KEPT_MESSAGES);
  const shown =
    muted().includes(message.player) ||
    (reactions.has(message.text) && bubble(message.player, message.text));
  if (!shown && !isMine(message) && !isInView("chat")) {
    toast(
      gettext("%(name)s: %(message)s", {
        name: isolated(message.name),
        message: isolated(beginningOf(message.text)),
      }),
    );
  }
  update();
};

/** @param {string} text */
function beginningOf(text) {
  const start = firstLetters(text, TOASTED_LETTERS);
  return start === text ? text : `${start}…`;
}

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

if (document.getElementById("chat-form")) keepUnsent(inputById("chat-text"));

/** What is half typed outlasts a reload, and follows to the rematch.
 * @param {HTMLInputElement} field */
function keepUnsent(field) {
  const key = `unsent.${view.me}`;
  const { text, tables } = recallInTab(key, { text: "", tables: [""] });
  const { code } = view.table;
  const before = recallInTab(`before.${code}`, code);
  if (tables.includes(code) || tables.includes(before)) field.value ||= text;
  addEventListener("pagehide", () => {
    rememberInTab(key, { text: field.value, tables: [view.newest.code, view.newest.rematch] });
  });
}

for (const element of all("[data-reaction]")) {
  onPress(element, () => say(element.textContent ?? ""));
}

/** @param {string} text */
const say = (text) => send("chat", { text: text.slice(0, 1000) });

onUpdate(() => {
  const unread = hasUnread();
  for (const dot of all(".unread")) dot.hidden = !unread;
  setText("chat-about", about());
  drawMessages();
  for (const element of lines.values()) showLook(element);
  drawPeople(messages);
});

/** A watcher has none. @param {HTMLElement} element a message's line */
function showLook(element) {
  const theirs = view.table.seats.filter(({ player }) => player === element.dataset.player);
  const { colour = "", avatar = "" } = theirs.find(({ local }) => !local) ?? theirs[0] ?? {};
  const [picture] = all(".avatar", element);
  element.dataset.colour = colour;
  picture.dataset.avatar = avatar;
  picture.hidden = !avatar;
}

/** How far the chat has been read is stored, so that what came during an absence counts too. */
function hasUnread() {
  const key = `read.${view.table.code}.${channel}`;
  const newest = messages.findLast(
    (each) => !isMine(each) && !muted().includes(each.player) && !reactions.has(each.text),
  );
  if (!newest || newest.n <= recall(key, 0)) return false;
  if (isInView("chat")) remember(key, newest.n);
  return !isInView("chat");
}

/** @type {Map<number, HTMLElement>} */
let lines = new Map();
let wasInView = false;

/** Lines that are there already stay, or a screen reader would read out the whole chat again. */
function drawMessages() {
  const heard = messages.filter((message) => !muted().includes(message.player));
  const justOpened = isInView("chat") && !wasInView;
  wasInView = isInView("chat");
  if (!justOpened && `${heard.map(({ n }) => n)}` === `${[...lines.keys()]}`) return;
  const [list, scroller] = [byId("messages"), byId("chat-scroll")];
  const unscrolled = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
  const before = lines;
  lines = new Map(heard.map((message) => [message.n, before.get(message.n) ?? line(message)]));
  for (const [n, element] of before) if (!lines.has(n)) element.remove();
  for (const [index, element] of [...lines.values()].entries()) {
    if (!element.isConnected) list.insertBefore(element, list.children[index] ?? null);
  }
  // Someone who has scrolled up to read is left there.
  if (justOpened || unscrolled < NEAR_THE_END_PX || isMine(heard.at(-1))) {
    scroller.scrollTo({ top: scroller.scrollHeight });
  }
}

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
  const speaker = h("b", {}, h("span.avatar"), inlineName(name));
  return h("li", { "data-player": player }, speaker, h("bdi", {}, text));
}
