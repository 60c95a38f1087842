// One layout for a page and the frames in it.

/** @import { Frame } from 'playwright-core' */
/** @import { Layout, Rect as Box } from './types.js' */
import { isErrorPage } from "../engine/error-page.js";
import { locateWithin } from "../shots/selectors.js";
import { ask, pageScript } from "./bundle.js";

/** Rendered elements measured in one shot, frames included. */
export const MAX_ELEMENTS = 20_000;
export const MAX_FRAMES = 50;

/** @typedef {{frame: Frame, offset: number}} Part A frame, and the index of its root in the joined layout. */

/**
 * @param {Frame} frame
 * @param {string[]} mask
 */
export async function markMasks(frame, mask) {
  const handles = (await Promise.all(mask.map((selector) => locateWithin(frame, selector).elementHandles()))).flat();
  await ask(frame, "setMasks", handles);
}

/**
 * @param {Frame} main
 * @param {import("../protocol.js").Rect} clip
 * @param {string[]} mask
 * @returns {Promise<{layout: Layout, parts: Part[]}>}
 */
export async function readFrames(main, { x, y, height }, mask) {
  if (mask.length) await markMasks(main, mask);
  let layout = await ask(main, "readLayout", { x, y, limit: MAX_ELEMENTS });
  // A page that is too large as a whole can be taken in parts, each of which measures only what it shows.
  const inParts = layout.truncated || main.page().frames().length > MAX_FRAMES;
  if (inParts) layout = await ask(main, "readLayout", { x, y, limit: MAX_ELEMENTS, height });
  const parts = [{ frame: main, offset: 0 }];
  for (const { frame, offset } of parts) {
    for (const child of frame.childFrames()) {
      try {
        const host = await hostOf(child, layout, frame, offset);
        if (host === undefined) continue;
        if (parts.length > MAX_FRAMES) {
          layout.truncated = true;
          break;
        }
        // A frame that was written by script, not loaded, may have missed the context's scripts.
        await child.evaluate(pageScript);
        if (mask.length) await markMasks(child, mask);
        const inner = await ask(child, "readLayout", { x: 0, y: 0, limit: MAX_ELEMENTS - layout.elements.length });
        parts.push({ frame: child, offset: layout.elements.length });
        graft(layout, host, inner);
      } catch (error) {
        if (!child.isDetached() && !/context was destroyed/.test(String(error))) throw error;
      }
    }
  }
  return { layout, parts };
}

/**
 * The index of the element that shows `child`, if it does show it.
 * @param {Frame} child
 * @param {Layout} layout
 * @param {Frame} parent
 * @param {number} offset
 */
async function hostOf(child, layout, parent, offset) {
  // A frame that has not begun to load has no address, and asking it anything would wait for ever.
  if (!child.url() || isErrorPage(child.url())) return undefined;
  const index = offset + ((await ask(parent, "indexOf", await child.frameElement())) ?? 0);
  const { tag, rect, masked } = layout.elements[index];
  return /^i?frame$/.test(tag) && rect[2] > 8 && rect[3] > 8 && !masked ? index : undefined;
}

/**
 * @param {Layout} layout
 * @param {number} host
 * @param {Layout} inner
 */
function graft(layout, host, inner) {
  const [x, y, width, height] = layout.elements[host].rect;
  const [top, , , left] = layout.styles[layout.elements[host].style].border ?? [0, 0, 0, 0];
  /** @type {(box: Box) => Box} */
  const move = (box) => [box[0] + x + left - inner.viewport[0], box[1] + y + top - inner.viewport[1], box[2], box[3]];
  const [offset, firstStyle] = [layout.elements.length, layout.styles.length];
  layout.elements[host].content = move([0, 0, Math.max(width, inner.document[2]), Math.max(height, inner.document[3])]);
  layout.styles.push(...inner.styles);
  layout.truncated ||= inner.truncated;
  for (const entry of inner.elements) {
    layout.elements.push({
      ...entry,
      parent: entry.parent === undefined ? host : entry.parent + offset,
      style: entry.style + firstStyle,
      rect: move(entry.rect),
      lines: entry.lines?.map(move),
      content: entry.content && move(entry.content),
    });
  }
}
