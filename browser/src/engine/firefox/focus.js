/**
 * Runs in the browser's window. Tab leads from a page's last control to the toolbar, and the page would go on getting
 * keys without having the focus. So the toolbar gives it back.
 * @param {any} window
 */
export function keepFocusInPages({ Services }) {
  /** @param {any} opened */
  function watch(opened) {
    const giveBack = (/** @type {any} */ { target }) => target.closest?.("#navigator-toolbox") && opened.gBrowser.selectedBrowser.focus();
    opened.addEventListener("focusin", giveBack, true);
  }
  Services.obs.addObserver(watch, "browser-window-before-show");
}
