/** Shows pushes, and opens their tables. It caches nothing, and handles no request. */

/**
 * @typedef {"turn" | "invitation"} Awaits
 * @typedef {{title: string, body: string, url: string, tag: string, icon: string,
 *   awaits: Awaits | null, waiting: number}} Push
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MS = 5000;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (event) => event.waitUntil(inTurn(() => show(event.data?.json()))));

worker.addEventListener("message", (event) => event.waitUntil(inTurn(() => tidy(event.data.seen))));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});

let latest = Promise.resolve();

/** One at a time, so that no tidying overlaps a newer push. @param {() => Promise<void>} task */
function inTurn(task) {
  latest = latest.then(task, task);
  return latest;
}

/** @param {Push} push */
async function show({ title, body, url, tag, icon, awaits, waiting }) {
  // Closed and not just replaced, which Safari does not do, and Chrome does without a sound.
  const others = await closeTagged(tag);
  await worker.registration.showNotification(title, { body, tag, icon, data: { url, awaits } });
  await setBadge(waiting);
  await closeDealtWith(others);
}

/** @param {string} [seen] the code of a table or tournament that is on show */
const tidy = async (seen) => closeDealtWith(await closeTagged(seen));

/** Resolves to the rest. @param {string} [tag] */
async function closeTagged(tag) {
  const shown = await worker.registration.getNotifications();
  for (const notification of shown) if (notification.tag === tag) notification.close();
  return shown.filter((notification) => notification.tag !== tag);
}

/** @param {Notification[]} shown */
async function closeDealtWith(shown) {
  const waiting = await waitingTables();
  if (!waiting) return;
  for (const notification of shown) {
    /** @type {Awaits | null | undefined} */
    const awaits = notification.data?.awaits;
    if (awaits && !waiting[awaits].includes(notification.tag)) notification.close();
  }
  await setBadge(waiting.turn.length);
}

/** Null if the site can't be reached. @returns {Promise<Record<Awaits, string[]> | null>} */
async function waitingTables() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const reply = await fetch("/notifications/waiting", { signal });
    return reply.ok ? await reply.json() : null;
  } catch {
    return null;
  }
}

/** @param {number} count */
async function setBadge(count) {
  // Without the permission Safari shows none, and Chromium's headless shell crashes.
  if (Notification.permission !== "granted") return;
  await worker.navigator.setAppBadge?.(count).catch(() => {});
}

/** @param {string} path */
async function openPage(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  await (open ? open.focus() : worker.clients.openWindow(path));
}
