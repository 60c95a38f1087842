/** @import { Rect } from "./protocol.js" */

/**
 * @param {Rect} outer
 * @param {Rect} inner
 */
export function contains(outer, inner) {
  const [x, y] = [inner.x - outer.x, inner.y - outer.y];
  return x >= 0 && y >= 0 && x + inner.width <= outer.width && y + inner.height <= outer.height;
}

/**
 * `rect`, measured from the top left of `origin`.
 * @param {Rect} rect
 * @param {{x: number, y: number}} origin
 */
export const relative = (rect, origin) => ({ ...rect, x: rect.x - origin.x, y: rect.y - origin.y });

/**
 * The shared part, in whole pixels, if it has any area.
 * @param {Rect} a
 * @param {Rect} b
 * @returns {Rect | undefined}
 */
export function intersection(a, b) {
  const [x, y] = [Math.floor(Math.max(a.x, b.x)), Math.floor(Math.max(a.y, b.y))];
  const width = Math.ceil(Math.min(a.x + a.width, b.x + b.width)) - x;
  const height = Math.ceil(Math.min(a.y + a.height, b.y + b.height)) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}
