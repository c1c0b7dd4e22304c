/** On every page: has the service worker clear what is out of date, and set the icon's number. */

/** The tag of this page's notifications: its tournament's code, or else its table's. */
const seen =
  document.getElementById("table")?.dataset.tournament ??
  location.pathname.match(/^\/(?:t|tournaments)\/(\w+)$/)?.[1];

export async function tidy() {
  if (document.hidden) return;
  // It throws where storage is forbidden.
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  registration?.active?.postMessage({ seen });
}

addEventListener("pageshow", tidy);
document.addEventListener("visibilitychange", tidy);
