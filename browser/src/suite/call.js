// One call of `sightline(page, name)`: what it asks for, and the record that it leaves for the reporter.

/** @import { Page } from "playwright-core" */
/** @import { TestInfo } from "@playwright/test" */
/** @import { Call, Task } from "../protocol.js" */
/** @import { Options } from "./types.cjs" */
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fontsDigest } from "../engine/engine.js";
import { Output } from "../shots/output.js";
import { CALL_FILE, attemptFolder, digest } from "./plan.js";
import { take } from "./take.js";
import { suite, tabOf } from "./watch.js";

const OPTIONS = ["description", "fullPage", "element", "mask", "hide", "byLayout", "expectStatus", "expectUrl", "ignoreRequests"];
const LONGEST_NAME = 63;
/** The widest of phones, in CSS pixels. */
const PHONE = 480;

/** @type {Promise<string | null> | undefined} */
let fonts;

/**
 * `text` as part of a file's name. Where that loses letters, a digest keeps it apart from others.
 * @param {string} text
 */
function slug(text) {
  const plain = text.normalize("NFC").split(/[^A-Za-z0-9_.]+/).join("-").replace(/^[-_.]+|[-_.]+$/g, "");
  const isWhole = plain && plain.length <= LONGEST_NAME && !/(?![A-Za-z0-9])[\p{L}\p{N}\p{M}]/u.test(text);
  return isWhole ? plain : `${plain.slice(0, LONGEST_NAME - 9)}-${digest(text.normalize("NFC")).slice(0, 8)}`.replace(/^-|-(?=-)/g, "");
}

/** A locator's text would lose the project's `testIdAttribute`. @param {NonNullable<Options["element"]>} given */
function selectorOf(given) {
  const selector = typeof given === "string" ? given : Reflect.get(Object(given), "_selector");
  if (typeof selector !== "string") throw new TypeError(`sightline takes locators and selectors, not ${given}`);
  return selector;
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {Options} options
 * @param {TestInfo} info
 */
export async function call(page, name, options, info) {
  const unknown = Object.keys(options).find((option) => !OPTIONS.includes(option));
  if (unknown) throw new TypeError(`sightline has no option ${unknown}; choose from ${OPTIONS.join(", ")}`);
  const [shotName, project] = [slug(name), info.project.name && slug(info.project.name)];
  if (info.repeatEachIndex > 0 || (suite.only.length && !suite.only.includes(shotName))) return;

  const task = taskFor({ ...suite.task, page: shotName, stem: project ? `${shotName}--${project}` : shotName }, options);
  const folder = `${attemptFolder(info.testId, info.retry)}/${randomUUID()}`;
  const [plan, browser] = [{ ...suite.plan, folder: join(suite.plan.folder, folder) }, page.context().browser()];
  const ignoreRequests = [...plan.ignoreRequests, ...(options.ignoreRequests ?? [])];
  const { mask, hide, fullPage: full_page, element, expectStatus } = task;
  const settings = { ...suite.settings, mask, hide, full_page, element: element ?? undefined, expect_status: expectStatus ?? undefined, ignore_requests: ignoreRequests };
  const drawnBy = { name: browser?.browserType().name() ?? "", version: `${browser?.version() ?? ""}${plan.headed ? " (headed)" : ""}` };
  const tab = tabOf(page);
  /** @type {(outcome: Call["outcome"], fonts: string | null) => void} */
  const record = (outcome, fonts) => {
    const about = { name: shotName, description: options.description ?? null, settings };
    /** @type {Call} */
    const whole = { id: task.stem, folder, page: tab?.driver.redactor.value(about) ?? about, browser: { ...drawnBy, fonts }, outcome };
    writeFileSync(join(plan.folder, CALL_FILE), JSON.stringify(whole));
  };
  const message = tab ? "the test ended before the shot was taken. Write `await` before the call." : "its page was opened before the package was imported. Import it at the top of the test's file.";
  mkdirSync(plan.folder, { recursive: true });
  record({ shots: [], failure: { page: shotName, visit: task.stem, reason: "BrowserError", message }, notes: [], masks: {}, files: [] }, null);
  if (!tab) throw new Error(`sightline cannot take ${name}: ${message}`);

  const window = await tab.answer(page.evaluate(readWindow));
  const { width, height } = page.viewportSize() ?? window;
  // Playwright has no public way to ask a context for its options.
  const mobile = Reflect.get(page.context(), "_options")?.isMobile === true && width <= PHONE;
  const viewport = { name: project || "default", width, height, scale: window.scale, touch: window.touch, mobile };
  tab.task = { ...task, viewport, colorScheme: window.dark ? "dark" : "light" };
  settings.locale = window.locale;

  const output = new Output({ ...tab.driver, plan }, tab.task);
  await take(tab, output, options.ignoreRequests ?? []);
  const outcome = output.outcome();
  if (page.isClosed()) throw new Error(`sightline cannot take ${name}: ${message}`);
  record(outcome, await (fonts ??= fontsDigest()));
  // The test fails, so that Playwright's retries apply. The record stands even if the test catches this.
  if (outcome.failure) throw new Error(`sightline cannot take ${name}: ${outcome.failure.message}`);
}

/** Runs in the page. */
function readWindow() {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  return { width: innerWidth, height: innerHeight, scale: devicePixelRatio, touch: navigator.maxTouchPoints > 0, dark, locale: navigator.language };
}

/**
 * @param {Task} task
 * @param {Options} options
 * @returns {Task}
 */
function taskFor(task, { fullPage, element, mask = [], hide = [], byLayout = [], expectStatus, expectUrl }) {
  const added = (/** @type {string[]} */ shared, /** @type {NonNullable<Options["mask"]>} */ own) => [...shared, ...[own].flat().map(selectorOf)];
  return {
    ...task,
    fullPage: fullPage ?? task.fullPage,
    element: element === undefined ? task.element : selectorOf(element),
    mask: added(task.mask, mask),
    hide: added(task.hide, hide),
    byLayout: added(task.byLayout, byLayout),
    expectStatus: expectStatus ?? task.expectStatus,
    expectUrl: expectUrl ?? null,
  };
}
