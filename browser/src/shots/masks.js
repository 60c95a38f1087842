// What a shot must not show: masked and hidden elements, and secrets.

/** @import { Frame } from "playwright-core" */
/** @import { Rect } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { intersection, relative } from "../geometry.js";

const EVERYWHERE = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };

/**
 * Turns boxes in a frame's window into boxes of the top document, less what the frame cuts off.
 * @param {Frame} frame
 * @param {Rect[]} boxes
 * @returns {Promise<Rect[]>}
 */
export async function inDocument(frame, boxes) {
  if (!boxes.length) return [];
  const parent = frame.parentFrame();
  if (!parent) {
    const origin = await frame.evaluate(() => ({ x: -scrollX, y: -scrollY }));
    return boxes.flatMap((box) => intersection(relative(box, origin), EVERYWHERE) ?? []);
  }
  const { origin, showing } = await (await frame.frameElement()).evaluate((node) => {
    const element = /** @type {Element} */ (node);
    const [{ x, y }, { paddingLeft, paddingTop }] = [element.getBoundingClientRect(), getComputedStyle(element)];
    const origin = { x: -x - element.clientLeft - parseFloat(paddingLeft), y: -y - element.clientTop - parseFloat(paddingTop) };
    return { origin, showing: window.__sightline.overlay.boxesOf([element]) };
  });
  return inDocument(parent, boxes.flatMap((box) => showing.flatMap((part) => intersection(relative(box, origin), part) ?? [])));
}

/**
 * Tells a frame which of its elements are masked, so that they are neither read nor waited for.
 * @param {Tab} tab
 * @param {Frame} frame
 */
export async function noteMasks({ task }, frame) {
  await Promise.all(task.mask.map((selector) => frame.locator(selector).evaluateAll((all) => all.forEach((one) => window.__sightline.watched.masked.add(one)))));
}

/**
 * Whether the first match is masked or holds something that is, so that its text must not be quoted.
 * @param {Tab} tab
 * @param {{frame: Frame, locator: import("playwright-core").Locator}} found
 */
export async function touchesMask(tab, { frame, locator }) {
  if (!tab.task.mask.length) return false;
  await noteMasks(tab, frame);
  return locator.evaluateAll(([element]) => {
    const { isMasked, masked } = window.__sightline.watched;
    return isMasked(element) || [...masked].some((one) => element?.contains(one));
  });
}

/**
 * Makes the task's `hide` selectors invisible, and says whether any had not been.
 * @param {Tab} tab
 */
export async function hide(tab) {
  if (!tab.task.hide.length) return false;
  /** @param {Element[]} elements */
  const mark = (elements) => elements.filter((one) => !one.hasAttribute("data-sightline-hidden") && one.toggleAttribute("data-sightline-hidden")).length;
  const counts = await tab.inFrames((frame) => Promise.all(tab.task.hide.map((selector) => frame.locator(selector).evaluateAll(mark))));
  return counts.flat().some(Boolean);
}

/**
 * The boxes of the document to paint over: the task's `mask` selectors, and any secret that shows as text.
 * @param {Tab} tab
 */
export async function masksOf(tab) {
  const secrets = tab.driver.redactor.distinctive;
  if (!tab.task.mask.length && !secrets.length) return [];
  /** @param {Frame} frame */
  async function secretsIn(frame) {
    const text = secrets.length ? await frame.evaluate(() => window.__sightline.overlay.text()) : "";
    const shown = secrets.filter((secret) => text.includes(secret));
    return shown.length ? frame.evaluate((texts) => window.__sightline.overlay.boxesOfText(texts), shown) : [];
  }
  const boxes = await tab.inFrames(async (frame) => {
    const masked = tab.task.mask.map((selector) => frame.locator(selector).evaluateAll((all) => window.__sightline.overlay.boxesOf(all)));
    return inDocument(frame, (await Promise.all([secretsIn(frame), ...masked])).flat());
  });
  return boxes.flat();
}
