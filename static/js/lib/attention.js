/** Calling back a player who is in another tab. */

import { recall, remember } from "./memory.js";
import { playTune } from "./sounds.js";

const usualTitle = document.title;
/** @type {Notification | null} */
let notification = null;

export const alertsAllowed = () => recall("alerts", false);

/** @param {boolean} allowed */
export function allowAlerts(allowed) {
  remember("alerts", allowed);
  if (allowed && "Notification" in window) void Notification.requestPermission();
}

/** @param {string} news */
export function callBack(news) {
  if (!document.hidden) return;
  document.title = `🎲 ${news} · Farkel`;
  if (!alertsAllowed()) return;
  playTune("turn");
  try {
    notification = new Notification(news, { body: "Farkel", tag: "farkel" });
    notification.onclick = () => window.focus();
  } catch {
    // Phones notify only from a service worker; the title and the chime still work.
  }
}

export function stopCalling() {
  document.title = usualTitle;
  notification?.close();
}
document.addEventListener("visibilitychange", stopCalling);
