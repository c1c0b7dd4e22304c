// Copied into every page, so that it runs when no file loads. A browser remembers a module
// that failed, and after an upgrade its address is gone, so the only retry is a reload.
{
  const KEY = "farkel.reloads";
  const PAUSES_MS = [1000, 4000];
  const OURS = "script[src^='/'], [rel=stylesheet][href^='/static/']";
  let failed = false;
  let typed = false;

  const say = (shown = true) =>
    document.getElementById("not-loaded")?.toggleAttribute("hidden", !shown);
  const is = (/** @type {unknown} */ target, /** @type {string} */ selector) =>
    target instanceof Element && target.matches(selector);
  const wouldLose = () => typed || document.querySelector("[data-lost-on-reload]");

  const retry = async () => {
    const tries = Number(sessionStorage.getItem(KEY));
    if (tries >= PAUSES_MS.length || wouldLose()) return say();
    sessionStorage.setItem(KEY, String(tries + 1));
    const toRead = document.querySelector(".toast") ? 4000 : 0;
    await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[tries] + toRead));
    // Or a reload would swap this page for the browser's own error.
    const signal = AbortSignal.timeout(5000);
    const reply = await fetch(location.href, { method: "HEAD", signal }).catch(() => null);
    if (reply?.ok && !wouldLose()) location.reload();
    else await retry();
  };

  addEventListener("error", ({ target }) => (failed ||= is(target, OURS)), true);
  addEventListener("input", () => (typed = true));
  addEventListener("click", ({ target }) => is(target, "#not-loaded button") && location.reload());
  const hanging = setTimeout(say, 15_000);
  addEventListener("DOMContentLoaded", async () => {
    clearTimeout(hanging);
    say(false);
    try {
      if (failed) await retry();
      else sessionStorage.removeItem(KEY);
    } catch {
      say(failed); // with no storage to count them in, reloads could go on for ever
    }
  });
}
