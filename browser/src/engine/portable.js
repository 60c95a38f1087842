// What Playwright can do in every browser.

/** @import { Abilities } from "./engine.js" */
import { contains, relative } from "../geometry.js";
import { internalsOf } from "./internals.js";

// Settling has waited for fonts as long as it may. Playwright's screenshot would wait again, for ever.
process.env.PW_TEST_SCREENSHOT_NO_FONTS_READY = "1";

/** @type {Abilities} */
export const portable = {
  options: () => ({}),
  fit: async () => {},
  stopsImages: false,
  screenshot(page, area, window) {
    // Playwright would insert a <style> to catch up with animations. They are at rest, and a strict policy reports it.
    internalsOf(page).delegate.shouldToggleStyleSheetToSyncAnimations = () => false;
    const fullPage = !contains(window, area);
    const clip = fullPage ? area : relative(area, window);
    return page.screenshot({ clip, fullPage, caret: "initial", timeout: 0 });
  },
};
