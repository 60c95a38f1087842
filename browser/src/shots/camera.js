// Takes one picture of a settled page.

/** @import { Rect } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { Failure } from "../failure.js";
import { intersection, relative } from "../geometry.js";
import { findAll } from "./find.js";
import { exposedPasswords, inDocument, masksOf } from "./masks.js";

/** The limits of a shot, in image pixels. Firefox and WebKit refuse a longer side; a larger area strains a pod's memory. */
const MAX_SIDE = 32_000;
const MAX_AREA = 64e6;
/** Painting and encoding a long page is slow on a busy machine. */
const SLOW = 60_000;

/**
 * What a picture shows: the window, the whole document, one element, or a given box of the document.
 * @typedef {"window" | "document" | {element: string} | Rect} Subject
 */

/**
 * The tallest shot of a given width, in CSS pixels.
 * @param {number} width
 * @param {number} scale
 */
export const tallest = (width, scale) => Math.floor(Math.min(MAX_SIDE / scale, MAX_AREA / (width * scale ** 2)));

/**
 * @param {Tab} tab
 * @param {Subject} subject
 */
export async function photograph(tab, subject) {
  const { page, task, driver } = tab;
  const [{ left, ...measured }, masks, passwords] = await Promise.all([tab.answer(page.evaluate(() => window.__sightline.scroll.measure())), masksOf(tab), exposedPasswords(tab)]);
  const wanted = typeof subject === "string" ? measured[subject] : "element" in subject ? await boxOf(tab, subject.element, measured.document) : subject;
  const width = Math.min(wanted.width, Math.floor(MAX_SIDE / 4 / task.viewport.scale));
  const x = wanted.x < 0 ? wanted.x + wanted.width - width : wanted.x;
  const clip = { x, y: wanted.y, width, height: Math.min(wanted.height, tallest(width, task.viewport.scale)) };
  const shown = masks.flatMap((mask) => intersection(mask, clip) ?? []);

  const paint = (/** @type {[Rect[], Tab["patches"]]} */ ...what) => shown.length + passwords.length + tab.patches.length && tab.answer(page.evaluate((all) => window.__sightline.overlay.paint(...all), what));
  await paint([...shown, ...passwords], tab.patches);
  const [area, view] = [clip, measured.window].map((box) => relative(box, { x: left, y: 0 }));
  const png = await tab.answer(driver.engine.abilities.screenshot(page, area, view, task.viewport.scale), SLOW);
  await paint([], []);
  const cut = clip.width < wanted.width || clip.height < wanted.height ? wanted : undefined;
  return { png, clip, cut, masks: shown.map((mask) => relative(mask, clip)) };
}

/**
 * @param {Tab} tab
 * @param {string} selector
 * @param {Rect} document
 */
async function boxOf(tab, selector, document) {
  const [first] = await findAll(tab, selector);
  const boxes = first ? await first.locator.evaluateAll(([element]) => window.__sightline.overlay.boxesOf([element])) : [];
  const [box] = first ? await inDocument(first.frame, boxes) : [];
  const shown = box && intersection(box, document);
  if (!shown) throw new Failure("ElementMissing", `${selector} is not visible, so there is nothing to take a shot of`);
  return shown;
}
