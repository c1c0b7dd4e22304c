/** Tells the server this device's time zone, so that "today" is the visitor's own. */

const A_YEAR = 365 * 24 * 60 * 60;
const MINUTE_MS = 60_000;

const offset = () => -new Date().getTimezoneOffset();
const today = () => new Date(Date.now() + offset() * MINUTE_MS).toISOString().slice(0, 10);
const told = () => document.cookie.match(/(?:^|; )utc_offset=(-?\d+)/)?.[1];

const loadedOn = today();

function keepUp() {
  const before = told();
  // biome-ignore lint/suspicious/noDocumentCookie: plain-http pages and Safari 16 have no cookieStore
  document.cookie = `utc_offset=${offset()}; max-age=${A_YEAR}; path=/; samesite=lax`;
  const drawnFor = document.querySelector("[data-today]")?.getAttribute("data-today");
  // Only once something has changed, or a device with a wrong clock would reload for ever.
  const changed = told() !== before || today() !== loadedOn;
  if (changed && drawnFor && drawnFor !== today()) location.reload();
}

keepUp();
document.addEventListener("visibilitychange", () => document.hidden || keepUp());
