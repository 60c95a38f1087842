// What only Chromium can do.

/** @import { CDPSession, Page } from "playwright-core" */
/** @import { Abilities, Reach } from "./engine.js" */
import { isDeepStrictEqual } from "node:util";

/** @type {WeakMap<Page, {session: CDPSession, metrics?: string}>} */
const cameras = new WeakMap();

// The last --blink-settings wins, so this repeats Playwright's, which give a headless browser a mouse.
const MOUSE = "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4";

/** @param {Page} page */
async function cameraOf(page) {
  const camera = cameras.get(page) ?? { session: await page.context().newCDPSession(page) };
  cameras.set(page, camera);
  return camera;
}

/** @param {Page} page */
async function hintAtPhone(page) {
  const [{ session }, { userAgent, language }] = await Promise.all([cameraOf(page), page.evaluate(() => ({ userAgent: navigator.userAgent, language: navigator.language }))]);
  const userAgentMetadata = { mobile: userAgent.includes("Mobile"), platform: userAgent.includes("Android") ? "Android" : "iOS", platformVersion: "", architecture: "", model: "" };
  await session.send("Emulation.setUserAgentOverride", { userAgent, acceptLanguage: language, userAgentMetadata });
}

/**
 * A screenshot ends by restoring the window of the session that took it, so that session is given the same window as
 * Playwright's. Otherwise the page would lose its scale and its screen.
 * @param {Page} page
 * @param {number} scale
 */
async function fit(page, scale) {
  const camera = await cameraOf(page);
  const { width, height } = page.viewportSize() ?? { width: 0, height: 0 };
  const metrics = `${width} ${height} ${scale}`;
  if (camera.metrics === metrics) return camera.session;
  await camera.session.send("Emulation.setDeviceMetricsOverride", {
    width,
    height,
    screenWidth: width,
    screenHeight: height,
    deviceScaleFactor: scale,
    mobile: false,
    screenOrientation: { angle: 0, type: "landscapePrimary" },
  });
  camera.metrics = metrics;
  return camera.session;
}

/** @param {Reach} reach */
const flags = (reach) => [
  // `captureBeyondViewport` would paint the whole document too, but it shrinks the window for a moment, which pages
  // react to, and it turns a touch screen back into a mouse.
  `--blink-settings=${MOUSE},imageAnimationPolicy=2,mainFrameClipsContent=${reach === "window"}`,
  // Each of these makes pixels depend on the order in which a page was painted.
  "--disable-partial-raster",
  "--disable-lcd-text",
  "--disable-checker-imaging",
  "--disable-smooth-scrolling",
  "--disable-gpu",
  // A script that eats memory then crashes its own tab, and not the whole pod.
  "--js-flags=--max-old-space-size=1024",
];

/** @type {Abilities} */
export const chromium = {
  options: (reach) => ({ args: flags(reach) }),
  stopsImages: true,
  fit,
  hintAtPhone,
  async screenshot(page, area, view, scale) {
    const session = await fit(page, scale);
    // A clip makes Chromium paint everything again, even if it is the window.
    const clip = isDeepStrictEqual(area, view) ? undefined : { ...area, scale: 1 };
    const { data } = await session.send("Page.captureScreenshot", { clip, optimizeForSpeed: true });
    return Buffer.from(data, "base64");
  },
};
