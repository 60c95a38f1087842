// A stock Firefox, which is driven over WebDriver BiDi. Playwright's own build has another protocol, and needs none of this.

/** @import { Abilities } from "../engine.js" */
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { Failure, failureOf } from "../../failure.js";
import { internalsOf } from "../internals.js";
import { completeBidi } from "./bidi.js";
import { drawTab } from "./camera.js";
import { PREFERENCES } from "./preferences.js";
import { browserWindow } from "./window.js";

/** The oldest that has been tested. The long-term release before it cannot emulate a locale, a time zone or a screen. */
const OLDEST = 153;

/**
 * Playwright leaves a mark in each build that it installs, and a file of settings beside its Firefox.
 * @param {string} executable
 */
export function isPlaywrights(executable) {
  for (let path = realpathSync(executable); path !== dirname(path); path = dirname(path)) {
    if (["INSTALLATION_COMPLETE", "playwright.cfg", "Resources/playwright.cfg"].some((mark) => existsSync(join(dirname(path), mark)))) return true;
  }
  return false;
}

/** @type {Abilities} */
export const firefox = {
  options: () => ({
    channel: "moz-firefox",
    args: ["--remote-allow-system-access"],
    firefoxUserPrefs: PREFERENCES,
    // Without it, a release ignores the preference that keeps it from Mozilla's settings server.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  }),
  async adapt(browser) {
    const refusal = (/** @type {string} */ cause) =>
      new Failure("BrowserFailed", `Firefox ${browser.version()} cannot emulate what a capture needs: ${cause}. Install Firefox ESR ${OLDEST}, or name another in SIGHTLINE_BROWSER.`);
    if (parseInt(browser.version()) < OLDEST) throw refusal(`it is older than ${OLDEST}`);
    await completeBidi(browser).catch((error) => Promise.reject(refusal(failureOf(error).message)));
  },
  // Only one window has the focus. In the others, no ring is drawn and menus close.
  maxTabs: 1,
  fit: (page) => page.bringToFront(),
  lacksDragAndDrop: true,
  stopsImages: true,
  async screenshot(page, area) {
    const { _session: session } = internalsOf(page).delegate;
    const [run, left] = await Promise.all([browserWindow(session.send.bind(session)), page.evaluate(() => window.__sightline.scroll.measure().left)]);
    return Buffer.from(await run(drawTab, session.sessionId, { ...area, x: area.x + left }), "base64");
  },
};
