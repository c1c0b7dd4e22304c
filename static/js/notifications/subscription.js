/** Subscribing this browser to the site's pushes. */

import { csrfHeader } from "../lib/csrf.js";
import { gettext } from "../lib/text.js";
import { toast } from "../lib/toast.js";

/** @typedef {"plain_http" | "home_screen" | "unsupported" | "blocked"} Obstacle */

// A browser that can't reach its push service may never answer.
const PATIENCE_MS = 20_000;

/** What keeps pushes from this browser, if anything. @returns {Obstacle | null} */
export function obstacle() {
  if (!isSecureContext) return "plain_http";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // An iPad says that it is a Mac.
    const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
    return isIos && !Reflect.get(navigator, "standalone") ? "home_screen" : "unsupported";
  }
  return Notification.permission === "denied" ? "blocked" : null;
}

/** The browser's side of it. Only the site knows whether it is this player's. */
export async function isSubscribed() {
  if (obstacle() || Notification.permission !== "granted") return false;
  const registration = await navigator.serviceWorker.getRegistration();
  return Boolean(await registration?.pushManager.getSubscription());
}

/** Call it from a tap, which browsers require. Resolves to whether it worked, and says if not. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") {
    toast(gettext("Notifications weren’t allowed, so they stay off."));
    return false;
  }
  try {
    await Promise.race([subscribe(), new Promise((_, fail) => setTimeout(fail, PATIENCE_MS))]);
    return true;
  } catch {
    toast(gettext("Notifications couldn’t be turned on. Try again, or in another browser."));
    return false;
  }
}

async function subscribe() {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await (await fetch("/api/push")).json();
  // An old one may have lapsed, or be bound to the key of a site that was here before.
  await (await pushManager.getSubscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const reply = await fetch("/api/push", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...csrfHeader() },
    body: JSON.stringify(made),
  });
  if (!reply.ok) throw new Error(`The site answered ${reply.status}`);
}
