/** A tap beside a dialog, or on its cross, closes it. @param {HTMLDialogElement} dialog */
export function closeOnDemand(dialog) {
  dialog.addEventListener("click", ({ target }) => {
    const onBackdrop = target === dialog;
    if (onBackdrop || /** @type {Element} */ (target).closest("[data-close]")) dialog.close();
  });
}
