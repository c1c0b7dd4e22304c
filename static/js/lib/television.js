/** A screen as large as a television, which may have nobody at its controls. */

const ATTENDED_MS = 20_000;

// The same query as in table/large_screen.css and tournament/screen.css.
export const largeScreen = matchMedia("(min-width: 1600px) and (min-height: 900px)");

/**
 * A monitor is as large, so any sign of a person marks the element `attended` for a while.
 * @param {HTMLElement} element
 */
export function markWhileAttended(element) {
  let timer = 0;
  const attend = () => {
    element.classList.add("attended");
    clearTimeout(timer);
    timer = setTimeout(() => element.classList.remove("attended"), ATTENDED_MS);
  };
  for (const type of ["pointermove", "pointerdown", "keydown", "wheel"]) {
    document.addEventListener(type, attend, { passive: true });
  }
}
