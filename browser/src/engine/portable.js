// What Playwright can do in every browser.

/** @import { Abilities } from "./engine.js" */
import { contains, relative } from "../geometry.js";
import { internalsOf } from "./internals.js";

/** @type {Abilities} */
export const portable = {
  options: () => ({}),
  fit: async () => {},
  stopsImages: false,
  screenshot(page, area, window) {
    // Playwright would insert a <style> to catch up with animations. They are at rest, and a strict policy reports it.
    const delegate = internalsOf(page)?.delegate ?? {};
    delegate.shouldToggleStyleSheetToSyncAnimations = () => false;
    // A phone that Playwright emulates zooms out on a wide page, and so would a picture of its window.
    const fullPage = !contains(window, area) || window.width !== page.viewportSize()?.width;
    const clip = fullPage ? area : relative(area, window);
    return page.screenshot({ clip, fullPage, caret: "initial", timeout: 0 });
  },
};
