// BiDi's own screenshot stops at x = 0, and a right-to-left page reaches further. This is what it does, without that.

/** @import { Rect } from "../../protocol.js" */

/**
 * Runs in the browser's window.
 * @param {any} window
 * @param {string} tab
 * @param {Rect} box
 * @returns {Promise<string>} A PNG in base64.
 */
export async function drawTab(window, tab, { x, y, width, height }) {
  const { capture } = window.ChromeUtils.importESModule("chrome://remote/content/shared/Capture.sys.mjs");
  const { NavigableManager } = window.ChromeUtils.importESModule("chrome://remote/content/shared/NavigableManager.sys.mjs");
  return capture.toBase64(await capture.canvas(window, NavigableManager.getBrowsingContextById(tab), x, y, width, height), "image/png");
}
