/** Keeps the screen on, where the browser allows it. */

/** Returns a function to call when the answer may have changed. @param {() => boolean} isWanted */
export function keepAwakeWhile(isWanted) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;

  function adjust() {
    if (isWanted() && !document.hidden) {
      lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      void lock?.then((held) => held?.release());
      lock = null;
    }
  }

  document.addEventListener("visibilitychange", adjust);
  // Safari refuses unless it is asked just after a tap, and a phone low on battery may take it back.
  document.addEventListener("click", async () => {
    const asked = lock;
    if ((await asked)?.released !== false && lock === asked) lock = null;
    adjust();
  });
  return adjust;
}
