// What a shot must not show: masked and hidden elements, and secrets.

/** @import { Frame } from "playwright-core" */
/** @import { Rect, Task } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { intersection, relative } from "../geometry.js";
import { locateWithin } from "./selectors.js";

const EVERYWHERE = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };

/** The selectors that have matched, by a task's list of them. @type {WeakMap<string[], Set<string>>} */
const matched = new WeakMap();

/**
 * Each of the task's masks, and whether it has matched anything.
 * @param {Task} task
 */
export const matchesOf = ({ mask }) => Object.fromEntries(mask.map((selector) => [selector, matched.get(mask)?.has(selector) ?? false]));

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
  const counts = await Promise.all(task.mask.map((selector) => locateWithin(frame, selector).evaluateAll((all) => all.map((one) => window.__sightline.watched.masked.add(one)).length)));
  matched.set(task.mask, new Set([...(matched.get(task.mask) ?? []), ...task.mask.filter((_, at) => counts[at])]));
}

/**
 * Whether the first match is masked or holds something that is, so that its text must not be quoted.
 * @param {Tab} tab
 * @param {{frame: Frame, locator: import("playwright-core").Locator}} found
 */
export async function touchesMask(tab, { frame, locator }) {
  if (!tab.task.mask.length) return false;
  await noteMasks(tab, frame);
  const touches = await locator.evaluateAll(([element]) => {
    const { isMasked, masked, parentOf } = window.__sightline.watched;
    /** @type {(inner: Element | undefined) => boolean} */
    const holds = (inner) => inner !== undefined && (inner === element || holds(parentOf(inner)));
    return isMasked(element) || [...masked].some(holds);
  });
  return touches || isInMaskedFrame(tab, frame);
}

/**
 * @param {Tab} tab
 * @param {Frame} frame
 * @returns {Promise<boolean>}
 */
export async function isInMaskedFrame(tab, frame) {
  const parent = frame.parentFrame();
  if (!parent) return false;
  await noteMasks(tab, parent);
  return (await (await frame.frameElement()).evaluate((host) => window.__sightline.watched.isMasked(/** @type {Element} */ (host)))) || isInMaskedFrame(tab, parent);
}

/**
 * The boxes of the passwords that show as text. They are painted over, but are no masks: that they show is a change.
 * @param {Tab} tab
 */
export async function exposedPasswords(tab) {
  return (await tab.inFrames(async (frame) => inDocument(frame, await frame.evaluate(() => window.__sightline.overlay.boxesOfPasswords())))).flat();
}

/**
 * Makes the task's `hide` selectors invisible, and says whether any had not been.
 * @param {Tab} tab
 */
export async function hide(tab) {
  if (!tab.task.hide.length) return false;
  /** @param {Element[]} elements */
  const mark = (elements) => elements.filter((one) => !one.hasAttribute("data-sightline-hidden") && one.toggleAttribute("data-sightline-hidden")).length;
  const counts = await tab.inFrames((frame) => Promise.all(tab.task.hide.map((selector) => locateWithin(frame, selector).evaluateAll(mark))));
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
    const masked = tab.task.mask.map((selector) => locateWithin(frame, selector).evaluateAll((all) => window.__sightline.overlay.boxesOf(all)));
    return inDocument(frame, (await Promise.all([secretsIn(frame), ...masked])).flat());
  });
  return boxes.flat();
}
