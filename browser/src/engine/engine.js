// The browser. Whatever only Chromium can do is in chromium.js, and is chosen here.

/** @import { Browser, Page } from "playwright-core" */
/** @import { Plan, Rect } from "../protocol.js" */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { Failure, failureOf } from "../failure.js";
import { contains, relative } from "../geometry.js";
import { chromium } from "./chromium.js";

/** Imported, its megabytes would be read twice: once more to find its exports. @type {typeof import("playwright-core")} */
export const playwright = createRequire(import.meta.url)("playwright-core");

/**
 * How much of a page a browser can photograph. Where Chromium paints whole documents, keys do not scroll them, so flows
 * have a browser of their own.
 * @typedef {"window" | "document"} Reach
 */

/**
 * @typedef {object} Abilities
 * @property {(reach: Reach) => string[]} args
 * @property {(page: Page, scale: number) => Promise<unknown>} fit Called when a tab's window has been given its size.
 * @property {(page: Page) => Promise<unknown>} [hintAtPhone] Makes client hints agree with a phone's user agent.
 * @property {boolean} stopsImages Whether animated images stay on their first frame.
 * @property {(page: Page, area: Rect, window: Rect, scale: number) => Promise<Buffer>} screenshot
 *   Both boxes are measured from the top left of the scrollable document.
 */

/** @type {Abilities} */
const portable = {
  args: () => [],
  fit: async () => {},
  stopsImages: false,
  screenshot(page, area, window) {
    const fullPage = !contains(window, area);
    const clip = fullPage ? area : relative(area, window);
    return page.screenshot({ clip, fullPage, caret: "initial", timeout: 0 });
  },
};

export class Engine {
  /** @type {Partial<Record<Reach, Promise<Browser>>>} */
  #browsers = {};

  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
    this.abilities = plan.browser === "chromium" && !plan.portable ? chromium : portable;
  }

  /**
   * The browser, started again if it has died.
   * @param {Reach} reach
   */
  browser(reach) {
    return (this.#browsers[reach] ??= this.#launch(reach));
  }

  /** @param {Reach} reach */
  async #launch(reach) {
    const { browser: name, executable } = this.plan;
    try {
      const browser = await playwright[name].launch({ executablePath: executable, args: this.abilities.args(reach) });
      return browser.on("disconnected", () => delete this.#browsers[reach]);
    } catch (error) {
      const said = String(error).match(/\[err\].*/g)?.slice(0, 3).join(" ") ?? failureOf(error).message;
      throw new Failure("BrowserFailed", `${executable} did not start: ${said}. Name another in SIGHTLINE_BROWSER.`);
    }
  }

  async describe() {
    const [browser, fonts] = await Promise.all([this.browser("document"), fontsDigest()]);
    return { name: this.plan.browser, version: browser.version(), fonts };
  }
}

/** Null on systems without fontconfig. */
function fontsDigest() {
  return promisify(execFile)("fc-list", ["--format", "%{fullname} %{fontversion}\n"], { maxBuffer: 2 ** 26 }).then(
    ({ stdout }) => createHash("sha256").update(stdout.split("\n").sort().join("\n")).digest("hex").slice(0, 16),
    () => null,
  );
}
