// CSS colours in any colour space, as sRGB.

/** @import { Color } from '../types.js' */

/** @type {Map<string, Color>} */
const knownColors = new Map();

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let scratch;

/** A small canvas that is not part of the page. */
export function scratchCanvas() {
  scratch ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(32, 32).getContext("2d", { willReadFrequently: true })
  );
  scratch.clearRect(0, 0, 32, 32);
  return scratch;
}

/**
 * @param {string} css A computed colour.
 * @returns {Color}
 */
export function toColor(css) {
  let color = knownColors.get(css);
  if (!color) {
    // A canvas stores translucent colours premultiplied, which loses precision, so it gets only the other spaces.
    const [red, green, blue, alpha = 1] = css.startsWith("rgb")
      ? (css.match(/[\d.]+/g) ?? []).map(Number)
      : painted(css);
    color = [Math.round(red), Math.round(green), Math.round(blue), Math.round(alpha * 255)];
    knownColors.set(css, color);
  }
  return color;
}

/** @param {string} css */
function painted(css) {
  const canvas = scratchCanvas();
  canvas.fillStyle = css;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}
