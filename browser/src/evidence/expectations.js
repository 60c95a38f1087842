// What a page's `expectVisible` and `expectAbsent` selectors match.

/** @import { Page } from 'playwright-core' */
/** @import { Clip } from './types.js' */

const MAX_MATCHES = 50;

/**
 * @param {Page} page
 * @param {string} selector
 * @param {'visible' | 'absent'} expected
 * @param {Clip} clip
 */
export async function readExpectation(page, selector, expected, clip) {
  const matches = await page.locator(selector).evaluateAll(
    (elements, { clip, limit }) => ({
      count: elements.length,
      shown: elements
        .filter((element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
        .map((element) => ({ element, box: element.getBoundingClientRect() }))
        .filter(({ box }) => box.width > 0 && box.height > 0)
        .slice(0, limit)
        .map(({ element, box }) => ({
          element: Reflect.get(globalThis, Symbol.for('sightline')).indexOf(element),
          rect: [box.x + scrollX - clip.x, box.y + scrollY - clip.y, box.width, box.height],
        })),
    }),
    { clip, limit: MAX_MATCHES },
  );
  return { selector, expected, ...matches };
}
