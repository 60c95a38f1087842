// A browser paints a frame of another origin only while it is in the window, so a long shot would show it blank.

/** @import { Frame } from "playwright-core" */
/** @import { Rect } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { photograph } from "./camera.js";
import { inDocument } from "./masks.js";

/** How many pictures the frames of one page may take. */
const MAX_PICTURES = 24;

/** @typedef {{box: Rect, png: string}} Patch A picture, in base64, and the box of the document that it shows. */

/**
 * The box of a frame that has another origin than the page.
 * @param {Tab} tab
 * @param {Frame} frame
 * @returns {Promise<Rect | undefined>}
 */
async function boxOf(tab, frame) {
  const element = await frame.frameElement().catch(() => undefined);
  const boxes = await element?.evaluate((node) => {
    const iframe = /** @type {HTMLIFrameElement} */ (node);
    return iframe.contentDocument ? [] : window.__sightline.overlay.boxesOf([iframe]);
  });
  return (await inDocument(tab.page.mainFrame(), boxes ?? []))[0];
}

/**
 * Scrolls to each such frame that reaches below the window, and takes its picture there.
 * @param {Tab} tab
 * @param {() => Promise<void>} resettle
 * @returns {Promise<Patch[]>}
 */
export async function photographFrames(tab, resettle) {
  // A strip in the middle of the window is clear of the page's fixed bars.
  const strip = Math.floor(tab.task.viewport.height / 2);
  const scroll = async (/** @type {number} */ to) => (await tab.answer(tab.page.evaluate((top) => window.__sightline.scroll.to(top), to)), resettle());
  const taken = [];
  for (const frame of tab.page.mainFrame().childFrames()) {
    const whole = await tab.answer(boxOf(tab, frame));
    if (!whole || whole.y < tab.task.viewport.height || whole.width < 2) continue;
    for (let top = 0; top < whole.height && taken.length < MAX_PICTURES; top += strip) {
      await scroll(whole.y + top - strip / 2);
      const box = (await tab.answer(boxOf(tab, frame))) ?? whole;
      const { png, clip } = await photograph(tab, { ...box, y: box.y + top, height: Math.min(strip, whole.height - top) });
      taken.push({ frame, top, clip, png: png.toString("base64") });
    }
  }
  if (taken.length) await scroll(0);
  return Promise.all(taken.map(async ({ frame, top, clip, png }) => ({ box: { ...clip, y: ((await boxOf(tab, frame))?.y ?? clip.y - top) + top }, png })));
}
