/** @import { Rect } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { relative } from "../geometry.js";
import { findAll } from "./find.js";
import { inDocument } from "./masks.js";

/**
 * Looks for each selector of `expectVisible` and `expectAbsent`.
 * @param {Tab} tab
 * @param {Rect} clip What the shot shows.
 */
export function expectationsOf(tab, clip) {
  /**
   * @param {string} selector
   * @param {boolean} expect_visible
   */
  async function look(selector, expect_visible) {
    const boxes = [];
    for (const { frame, locator } of await findAll(tab, selector)) {
      const opaque = await tab.answer(
        locator.evaluateAll((all) => all.filter((one) => one.checkVisibility({ opacityProperty: true })).slice(0, 20).map((one) => one.getBoundingClientRect().toJSON())),
      );
      boxes.push(...(await inDocument(frame, opaque)));
    }
    const exists = boxes.length > 0 || (await findAll(tab, selector, { hidden: true })).length > 0;
    return { selector, expect_visible, exists, boxes: boxes.map((box) => relative(box, clip)) };
  }
  const { expectVisible, expectAbsent } = tab.task;
  return Promise.all([...expectVisible.map((selector) => look(selector, true)), ...expectAbsent.map((selector) => look(selector, false))]);
}
