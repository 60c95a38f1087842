// The browser. What differs between browsers is behind `Abilities`, and is chosen here.

/** @import { Browser, LaunchOptions, Page } from "playwright-core" */
/** @import { Plan, Rect } from "../protocol.js" */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { Failure, failureOf } from "../failure.js";
import { chromium } from "./chromium.js";
import { firefox, isPlaywrights } from "./firefox/index.js";
import { portable } from "./portable.js";
import { sandboxed } from "./sandbox.js";

/** Imported, its megabytes would be read twice: once more to find its exports. @type {typeof import("playwright-core")} */
export const playwright = createRequire(import.meta.url)("playwright-core");

/**
 * How much of a page a browser can photograph. Where Chromium paints whole documents, keys do not scroll them, so flows
 * have a browser of their own.
 * @typedef {"window" | "document"} Reach
 */

/**
 * @typedef {object} Abilities
 * @property {(reach: Reach) => LaunchOptions} options
 * @property {(browser: Browser) => Promise<void>} [adapt] Called when it has started. Fails if it cannot give true shots.
 * @property {(page: Page, scale: number) => Promise<unknown>} fit Called when a tab's window has been given its size.
 * @property {(page: Page) => Promise<unknown>} [hintAtPhone] Makes client hints agree with a phone's user agent.
 * @property {number} [maxTabs] How many pages it can work on at once.
 * @property {boolean} [lacksDragAndDrop] Whether its pointer cannot begin HTML's drag and drop.
 * @property {boolean} stopsImages Whether animated images stay on their first frame.
 * @property {(page: Page, area: Rect, window: Rect, scale: number) => Promise<Buffer>} screenshot
 *   Both boxes are measured from the top left of the scrollable document.
 */

/** @param {Plan} plan */
function abilitiesFor({ browser, executable, portable: isPortable }) {
  if (browser === "firefox" && !isPlaywrights(executable)) return firefox;
  return browser === "chromium" && !isPortable ? chromium : portable;
}

export class Engine {
  /** By the options that each was started with. @type {Map<string, Promise<Browser>>} */
  #browsers = new Map();

  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
    this.abilities = abilitiesFor(plan);
  }

  /**
   * The browser, started again if it has died.
   * @param {Reach} reach
   */
  browser(reach) {
    const options = this.abilities.options(reach);
    const key = JSON.stringify(options);
    const browser = this.#browsers.get(key) ?? this.#launch(options).then((started) => started.on("disconnected", () => this.#browsers.delete(key)));
    this.#browsers.set(key, browser);
    return browser;
  }

  /** @param {LaunchOptions} options */
  async #launch(options) {
    const { browser: name, executable, headed } = this.plan;
    const launch = (/** @type {boolean} */ chromiumSandbox) => playwright[name].launch({ executablePath: executable, chromiumSandbox, headless: !headed, ...options });
    const browser = await (name === "chromium" ? sandboxed(launch) : launch(false)).catch((error) => {
      if (error instanceof Failure) throw error;
      if (headed && /X ?server|DISPLAY/i.test(String(error))) throw new Failure("BrowserFailed", "--headed needs a screen, and this machine has none. Leave it out, or use xvfb-run.");
      const said = String(error).match(/\[err\].*/g)?.slice(0, 3).join(" ") ?? failureOf(error).message;
      throw new Failure("BrowserFailed", `${executable} did not start: ${said}. Name another in SIGHTLINE_BROWSER.`);
    });
    await this.abilities.adapt?.(browser);
    return browser;
  }

  async describe() {
    const [browser, fonts] = await Promise.all([this.browser("document"), fontsDigest()]);
    // A browser with a window paints a little differently, which a comparison should be able to say.
    return { name: this.plan.browser, version: `${browser.version()}${this.plan.headed ? " (headed)" : ""}`, fonts };
  }
}

/** Null on systems without fontconfig. */
export function fontsDigest() {
  return promisify(execFile)("fc-list", ["--format", "%{fullname} %{fontversion}\n"], { maxBuffer: 2 ** 26 }).then(
    ({ stdout }) => createHash("sha256").update(stdout.split("\n").sort().join("\n")).digest("hex").slice(0, 16),
    () => null,
  );
}
