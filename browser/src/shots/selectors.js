// The selectors that users write: Playwright's own, or the locators that its recorder gives.

/** @import { Frame, Page } from "playwright-core" */
/** @import { Phrase } from "../protocol.js" */
import { createRequire } from "node:module";
import { Failure, failureOf } from "../failure.js";

const LOCATOR = /^\s*(?:await\s+)?((?:page\d*\.)?(?:getBy\w+|locator|frameLocator)\(.*?);?\s*$/s;
/** A string, which is kept, or the page before a locator, which Playwright's parser does not take. */
const STRING_OR_PAGE = /((['"`])(?:\\.|(?!\2).)*\2)|\bpage\d*\.(?=getBy|locator|frameLocator)/gs;
const FRAMES = /^.* >> internal:control=enter-frame >> /s;

/**
 * Playwright's own parsers. They are no public API, so tests/cli/setup.test.js must pass before playwright-core is raised.
 * @returns {{unsafeLocatorOrSelectorAsSelector(language: string, text: string): string, stringifySelector(parsed: object): string,
 *   parseSelector(text: string): {parts: {name: string, body: unknown}[]}}}
 */
const parsers = () => createRequire(import.meta.url)("playwright-core/lib/coreBundle").iso;

/** @param {string} written */
function selectorOf(written) {
  const locator = LOCATOR.exec(written)?.[1].replace(STRING_OR_PAGE, "$1");
  try {
    return locator ? parsers().unsafeLocatorOrSelectorAsSelector("javascript", locator) : written;
  } catch (error) {
    throw new Failure("InvalidSelector", `${failureOf(error).message}, in ${written}. Give a locator alone, with no action such as .click()`);
  }
}

/**
 * @param {Frame | Page} frame
 * @param {string} written
 */
export const locate = (frame, written) => frame.locator(selectorOf(written));

/**
 * The matches in this very frame. What is masked or hidden is measured frame by frame, so a locator that leads into a frame
 * stands for its matches in any.
 * @param {Frame} frame
 * @param {string} written
 */
export const locateWithin = (frame, written) => frame.locator(selectorOf(written).replace(FRAMES, ""));

/** @param {string} written */
export const entersFrame = (written) => FRAMES.test(selectorOf(written));

/**
 * Why each selector or key cannot work, or null.
 * @param {Page} page An empty one.
 * @param {Phrase[]} phrases
 */
export async function tryOut(page, phrases) {
  /** The parts after one that matches nothing are never looked at, so each is tried alone. @param {string} written */
  async function trySelector(written) {
    const { parts } = parsers().parseSelector(selectorOf(written));
    for (const part of parts.filter(({ name }) => !/^(nth|visible|internal:(control|describe))$/.test(name))) {
      await page.locator(`:root >> ${parsers().stringifySelector({ parts: [part] })}`).count();
    }
    const compounds = [...JSON.stringify(parts).matchAll(/"css":("(?:[^"\\]|\\.)*")/g)].map(([, css]) => JSON.parse(css));
    await page.evaluate((all) => all.forEach((css) => document.querySelector(css)), compounds);
  }
  const problems = [];
  for (const { text, isKey } of phrases) {
    const tried = isKey ? page.keyboard.press(text) : trySelector(text);
    problems.push(await tried.then(() => null, (error) => failureOf(error).message.replace(/^.*Failed to execute '\w+' on '\w+': /, "")));
  }
  return problems;
}
