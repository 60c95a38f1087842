// What a phone's browser does differently: it says what it is, and lays a page out as its viewport tag asks.

/** @import { Browser } from "playwright-core" */
/** @import { Device, Viewport } from "../protocol.js" */
/** @import { Tab } from "./tab.js" */
import { playwright } from "../engine/engine.js";

/** The width at which phones lay out a page that does not give one. */
const DESKTOP_WIDTH = 980;
/** Phones zoom out no further than this, so a page that asks for more is wider than their window. */
const MIN_ZOOM = 0.25;

/** @returns {Record<string, Device>} */
export function devices() {
  const described = Object.entries(playwright.devices).map(([name, { viewport, deviceScaleFactor, isMobile }]) => [name, { ...viewport, scale: deviceScaleFactor, mobile: isMobile }]);
  return Object.fromEntries(described);
}

/**
 * Undefined where the browser's own is right.
 * @param {Viewport} viewport
 * @param {import("../protocol.js").Browser} name
 * @param {Browser} browser
 */
export function userAgentOf({ device, mobile }, name, browser) {
  if (device && playwright.devices[device].isMobile === mobile) return playwright.devices[device].userAgent;
  const major = Number.parseInt(browser.version());
  const onPhone = {
    chromium: `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${major}.0.0.0 Mobile Safari/537.36`,
    firefox: `Mozilla/5.0 (Android 10; Mobile; rv:${major}.0) Gecko/${major}.0 Firefox/${major}.0`,
    webkit: playwright.devices["iPhone 15"].userAgent,
  };
  return mobile ? onPhone[name] : undefined;
}

/**
 * Runs in the page. A document that is not HTML is fitted to the screen.
 * @returns {string}
 */
function readViewportTag() {
  const tag = [...document.querySelectorAll("meta[name=viewport i]")].at(-1);
  return document.contentType.includes("html") && location.protocol.startsWith("http") ? (tag?.getAttribute("content") ?? "") : "width=device-width";
}

/**
 * @param {string} tag
 * @param {number} screen
 */
function layoutWidth(tag, screen) {
  const given = Object.fromEntries([...tag.toLowerCase().matchAll(/([\w-]+)\s*=\s*([\w.-]+)/g)].map(([, name, value]) => [name, value]));
  const width = given.width?.startsWith("device-") ? screen : Number.parseFloat(given.width) || 0;
  const toFillScreen = screen / Number.parseFloat(given["initial-scale"]) || 0;
  return Math.round(Math.min(Math.max(width, toFillScreen) || Math.max(DESKTOP_WIDTH, screen), screen / MIN_ZOOM));
}

/**
 * Gives a phone's window the size that its page is laid out at, and says whether that changed it. The shot shows the page
 * before the phone shrinks it, so its pixels are still CSS pixels, and this works alike in every browser.
 * @param {Tab} tab
 */
export async function obeyViewportTag(tab) {
  const { page, task: { viewport } } = tab;
  if (!viewport.mobile || !tab.emulatesPhone) return false;
  const width = layoutWidth(await tab.answer(page.evaluate(readViewportTag)), viewport.width);
  if (width === page.viewportSize()?.width) return false;
  await tab.answer(tab.resize({ width, height: Math.round((viewport.height * width) / viewport.width) }));
  return true;
}
