/** A socket that reconnects by itself, and resends each command until it has been answered. */

import { between, randomHex } from "./random.js";
import { socketFailed, socketOpened } from "./socket_check.js";

// Together, the longest that a dead socket goes unnoticed: under the 10 s that is promised.
// Once asked to, the server breaks each silence after 3 s, which spares it most pings.
const PING_AFTER_MS = 4000;
const ANSWER_WITHIN_MS = 4000;
// A hidden page is checked anyway when it is shown again.
const HIDDEN_PING_AFTER_MS = 10_000;
const LONGEST_RETRY_MS = 3000;
const CLOSED_FOR_GOOD = [4401, 4403, 4404];

/**
 * @import { Ack, Refused, ServerMessage } from "../types.js"
 * @typedef {Required<Ack> | Refused} Reply
 * @typedef {"live" | "lost" | "gone" | "unsaved"} Status
 * @typedef {{[M in ServerMessage as M["type"]]?: (message: M) => void}} Handlers
 */

export class Connection {
  /** A page holds one socket, and whatever needs one shares it. @type {Connection | null} */
  static ofPage = null;

  /** Whether the page shows things that are no longer so once the log-in or the table has gone. */
  reloadsWhenGone = true;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (reply: Reply) => void}>} */
  #unanswered = new Map();
  /** By type. @type {Map<string, object>} */
  #subscriptions = new Map();
  #heard = false;
  /** Chrome fires `visibilitychange` after `pagehide`, and that must not open a new socket. */
  #left = false;
  #failures = 0;
  #retry = 0;
  #watchdog = 0;
  #silence = 0;
  #url;
  #handlers;
  #onStatus;

  /** @param {string} path @param {Handlers} handlers @param {(status: Status) => void} onStatus */
  constructor(path, handlers, onStatus = () => {}) {
    const { lang } = document.documentElement;
    const query = lang === "en" ? "" : `?language=${lang}`;
    this.#url = location.origin.replace(/^http/, "ws") + path + query;
    this.#handlers = [handlers];
    this.#onStatus = onStatus;
    Connection.ofPage = this;
    this.#open();
    // A phone that slept, or changed network, holds a socket that looks open and is dead.
    const check = () => this.#left || this.#check();
    window.addEventListener("online", check);
    window.addEventListener("pageshow", () => {
      this.#left = false;
      check();
    });
    document.addEventListener("visibilitychange", check);
    window.addEventListener("offline", check);
    // A page kept for the back button must not count as present.
    window.addEventListener("pagehide", () => {
      this.#left = true;
      this.#drop();
    });
  }

  /**
   * With its own `id`, a command can be sent again after a reload.
   * @param {string} type @param {object} [fields] @returns {Promise<Reply>}
   */
  command(type, fields = {}, id = randomHex()) {
    const text = JSON.stringify({ type, id, ...fields });
    return new Promise((resolve) => {
      this.#unanswered.set(id, { text, resolve });
      this.#ask(text);
    });
  }

  /** Send something that needs no answer and may be lost. @param {object} message */
  mention(message) {
    if (this.#heard) this.#socket?.send(JSON.stringify(message));
  }

  /** Ask for news, now and after each reconnection. @param {string} type @param {object} [fields] */
  subscribe(type, fields = {}) {
    this.#subscriptions.set(type, { type, ...fields });
    this.mention({ type, ...fields });
  }

  /** Add to what is done with each type of message. @param {Handlers} handlers */
  on(handlers) {
    this.#handlers.push(handlers);
  }

  /** @param {string} text */
  #ask(text) {
    if (!this.#heard) return;
    this.#socket?.send(text);
    this.#expectAnswer();
  }

  #expectAnswer() {
    // Longer each time, so that a very slow network gets through in the end.
    const patience = ANSWER_WITHIN_MS * Math.min(1 + this.#failures, 3);
    this.#watchdog ||= setTimeout(() => this.#lost(), patience);
  }

  #check() {
    if (this.#socket) this.#ask(JSON.stringify({ type: "ping", repeat: !document.hidden }));
    else this.#open();
  }

  #open() {
    this.#drop();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = socketOpened;
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => {
      if (!CLOSED_FOR_GOOD.includes(event.code) || !this.reloadsWhenGone) return this.#lost();
      this.#onStatus("gone");
      // Not at once: if another tab is logging in, its new cookie is still on the way.
      setTimeout(() => location.reload(), 1000);
    };
    this.#expectAnswer();
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    this.#heard = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost() {
    this.#drop();
    this.#onStatus("lost");
    // Jitter keeps a restarted server from meeting everyone at the same instant.
    const wait = Math.min(LONGEST_RETRY_MS, 300 * 2 ** this.#failures++) * between(0.5, 1);
    const checked = socketFailed();
    this.#retry = setTimeout(() => checked.then(() => this.#socket || this.#open()), wait);
  }

  /** @param {Exclude<ServerMessage, Ack> | Reply} message */
  #receive(message) {
    // A pong may come unasked, and then says nothing of whether a command got through.
    if (message.type === "pong" && this.#unanswered.size) return;
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    clearTimeout(this.#silence);
    const quiet = document.hidden ? HIDDEN_PING_AFTER_MS : PING_AFTER_MS;
    this.#silence = setTimeout(() => this.#check(), quiet);
    if (!this.#heard && message.type !== "error") {
      this.#heard = true;
      this.#failures = 0;
      for (const { text } of this.#unanswered.values()) this.#ask(text);
      for (const subscription of this.#subscriptions.values()) this.mention(subscription);
      this.#onStatus("live");
    }
    if (message.type === "ack" || message.type === "error") this.#answered(message);
    else for (const each of this.#handlers) each[message.type]?.(/** @type {never} */ (message));
  }

  /** @param {Reply} reply */
  #answered(reply) {
    const command = this.#unanswered.get(reply.id ?? "");
    if (!command) return;
    if (reply.type === "error" && reply.code === "unavailable") {
      this.#onStatus("unsaved");
      setTimeout(() => this.#ask(command.text), between(700, 1500));
      return;
    }
    this.#unanswered.delete(reply.id ?? "");
    this.#onStatus("live");
    command.resolve(reply);
  }
}
