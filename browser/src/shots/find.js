// Finds elements in any frame of a tab.

/** @import { Frame, Locator } from "playwright-core" */
/** @import { Tab } from "../session/tab.js" */
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, seconds } from "../failure.js";
import { entersFrame, locate } from "./selectors.js";

const POLL = 40;

/**
 * Whether an error means only that the document was replaced while it was being asked.
 * @param {unknown} error
 */
export const isNavigation = (error) => /context was destroyed|Cannot find context|navigat/i.test(String(error)) && !(error instanceof Failure);

/**
 * The visible matches in each frame that has any, the main frame's first.
 * @param {Tab} tab
 * @param {string} selector
 * @param {{hidden?: boolean}} [also]
 */
export async function findAll(tab, selector, { hidden = false } = {}) {
  const found = await tab.inFrames(async (frame) => {
    const locator = hidden ? locate(frame, selector) : locate(frame, selector).filter({ visible: true });
    const count = await locator.count();
    const owner = (count && entersFrame(selector) && (await (await locator.elementHandles())[0]?.ownerFrame())) || frame;
    return { frame: owner, locator, count: count && (hidden || (await isShown(owner))) ? count : 0 };
  });
  return found.filter(({ count }) => count > 0);
}

/**
 * @param {Frame} frame
 * @returns {Promise<boolean>}
 */
export async function isShown(frame) {
  const parent = frame.parentFrame();
  return !parent || ((await (await frame.frameElement()).isVisible()) && isShown(parent));
}

/**
 * @param {Tab} tab
 * @param {string} selector
 */
export const isVisible = async (tab, selector) => (await findAll(tab, selector)).length > 0;

/**
 * Waits for the first match.
 * @param {Tab} tab
 * @param {string} selector
 * @param {number} timeout
 * @param {{hidden?: boolean}} [also]
 * @returns {Promise<Locator>}
 */
export async function find(tab, selector, timeout, also) {
  let locator = locate(tab.page, selector);
  await until(tab, timeout, async () => {
    const [first] = await findAll(tab, selector, also);
    if (!first) return (await dismiss(tab), `${selector} did not appear`);
    locator = first.locator;
    return undefined;
  });
  return locator.first();
}

/**
 * Waits until `obstacle` names none. A timeout says what it was, and which requests were pending.
 * @param {Tab} tab
 * @param {number} timeout
 * @param {() => Promise<string | undefined>} obstacle
 */
export async function until(tab, timeout, obstacle) {
  for (const deadline = Date.now() + timeout; ; await sleep(POLL)) {
    const late = Date.now() >= deadline;
    const problem = await obstacle().catch((error) => (isNavigation(error) ? "the page kept navigating" : Promise.reject(error)));
    if (problem === undefined) return;
    if (!late) {
      await tab.releaseTimers().catch((error) => isNavigation(error) || Promise.reject(error));
      continue;
    }
    const pending = tab.traffic.pending().map(({ detail }) => detail);
    throw new Failure("WaitTimeout", `${problem} (waited ${seconds(timeout)}${pending.length ? `; still pending: ${pending.slice(0, 5).join(", ")}` : ""})`);
  }
}

/**
 * Clicks the first of the plan's `dismiss` selectors that shows, and says whether one did.
 * @param {Tab} tab
 */
export async function dismiss(tab) {
  for (const selector of tab.driver.plan.dismiss) {
    const [first] = await findAll(tab, selector);
    // A banner that has slid or faded away is still visible to Playwright.
    const showing = await first?.locator.evaluateAll(([element]) => {
      const { top, bottom } = element?.getBoundingClientRect() ?? {};
      return element?.checkVisibility({ opacityProperty: true }) && bottom > 0 && top < document.documentElement.scrollHeight - scrollY;
    });
    if (!showing || !(await first.locator.first().click({ timeout: 2000 }).then(() => true, () => false))) continue;
    await tab.page.mouse.move(-1, -1);
    return true;
  }
  return false;
}
