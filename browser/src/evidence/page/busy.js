// Signs that a page is still loading.

import { latest, walked } from './layout.js';

const BUSY = '[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow])';
const BUSY_NAME = /spin|loader|loading|skeleton|throbber/i;
const BUSY_TEXT = /^(loading|please wait)\b[\w ]{0,24}(…|\.{3})$|^loading$/i;

/** The indexes of the loading indicators in the latest layout. */
export function busyIndicators() {
  return latest.elements.flatMap(({ tag, text, style, attributes, rect, parent }, index) => {
    const element = walked[index];
    const names = [attributes, latest.elements[parent ?? 0].attributes].map((of) => `${of?.class} ${of?.id} ${of?.['aria-label']}`);
    const { looping, radius, border } = latest.styles[style];
    const ring = border && radius && Math.abs(rect[2] - rect[3]) < 2 && rect[2] <= 120 && !text && turns(element, tag);
    const busy =
      element.matches(BUSY) ||
      (looping && (BUSY_NAME.test(names.join()) || ring)) ||
      (element instanceof HTMLImageElement && /(spinner|loader|loading)[^/]*\.(gif|svg)/i.test(element.currentSrc)) ||
      (BUSY_TEXT.test(text ?? '') && (text !== 'Loading' || BUSY_NAME.test(names.join())));
    return busy && isShown(element) ? [index] : [];
  });
}

/**
 * A ring that spins has a gap or an accent; a pulsing dot has not.
 * @param {Element} element
 * @param {string} tag
 */
function turns(element, tag) {
  return getComputedStyle(element, tag.startsWith('::') ? tag : null).borderColor.split(') ').length > 1;
}

/** @param {Element} element */
function isShown(element) {
  const { width, height, right, bottom } = element.getBoundingClientRect();
  return width > 3 && height > 1 && right > 0 && bottom + scrollY > 0 && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/**
 * @param {number[]} indexes
 * @param {number} patience In milliseconds.
 * @returns {Promise<number[]>} Those that are still there, unchanged, after that long.
 */
export async function waitWhileBusy(indexes, patience) {
  const state = (/** @type {number} */ index) => {
    const element = walked[index];
    return [isShown(element), element.matches(BUSY), element.getAttribute('class'), element.textContent].join();
  };
  const before = new Map(indexes.map((index) => [index, state(index)]));
  for (let waited = 0; waited < patience && indexes.length; waited += 100) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    indexes = indexes.filter((index) => state(index) === before.get(index));
  }
  return indexes;
}
