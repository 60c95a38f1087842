// What only Chromium can do.

/** @import { CDPSession, Page } from "playwright-core" */
/** @import { Abilities } from "./engine.js" */
import { contains } from "../geometry.js";

/** @type {WeakMap<Page, CDPSession>} */
const sessions = new WeakMap();

// The last --blink-settings wins, so this repeats Playwright's, which give a headless browser a mouse.
const MOUSE = "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4";

/** @type {Abilities} */
export const chromium = {
  args: [
    `--blink-settings=${MOUSE},imageAnimationPolicy=2`,
    // Each of these makes pixels depend on the order in which a page was painted.
    "--disable-partial-raster",
    "--disable-lcd-text",
    "--disable-checker-imaging",
    "--disable-smooth-scrolling",
    "--disable-gpu",
  ],
  stopsImages: true,
  async screenshot(page, area, window, scale) {
    const session = sessions.get(page) ?? (await page.context().newCDPSession(page));
    sessions.set(page, session);
    const { data } = await session.send("Page.captureScreenshot", {
      clip: { ...area, scale },
      captureBeyondViewport: !contains(window, area),
      optimizeForSpeed: true,
    });
    return Buffer.from(data, "base64");
  },
};
