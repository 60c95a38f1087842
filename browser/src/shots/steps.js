// The steps of logins and flows.

/** @import { Locator } from "playwright-core" */
/** @import { Condition, Step } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../failure.js";
import { escapeRegExp, matches } from "../network/patterns.js";
import { totp } from "../secrets/totp.js";
import { expectingStatus } from "./expect-status.js";
import { dismiss, find, findAll, until } from "./find.js";
import { noteMasks, touchesMask } from "./masks.js";
import { nearestTo } from "./nearest.js";
import { sendRequest } from "./request.js";
import { settle } from "./settle.js";

/** A one-time code with less time left than this might expire on its way. */
const CODE_MARGIN = 3000;

/**
 * The step in a few words, without what it types.
 * @param {Step | {action: "goto", url: string}} step
 */
export function describe(step) {
  return `${actionOf(step)}${"expectStatus" in step && step.expectStatus !== null ? ` expecting ${step.expectStatus}` : ""}`;
}

/** @param {Parameters<typeof describe>[0]} step */
function actionOf(step) {
  switch (step.action) {
    case "goto":
    case "request":
      return `${step.action === "goto" ? "goto" : step.method} ${step.url.replace(/^\w+:\/\/[^/]+/, "")}`;
    case "press":
      return `press ${step.key}`;
    case "drag":
      return `drag ${step.selector} to ${step.to}`;
    case "wait":
    case "expect": {
      const { action, selector, text, value, count, visible, url } = step;
      const given = Object.entries({ text, value, count, visible, url }).filter(([, wanted]) => wanted !== undefined);
      return [action, selector, ...given.map(([name, wanted]) => `${name}=${JSON.stringify(wanted)}`)].filter(Boolean).join(" ");
    }
    default:
      return `${step.action} ${step.selector}`;
  }
}

/**
 * Does the step, and says whether it did: an optional one is skipped if its element is not there.
 * @param {Tab} tab
 * @param {Step} step
 */
export async function perform(tab, step) {
  const start = Date.now();
  tab.entered = undefined;
  const note = (/** @type {string | undefined} */ error) => tab.trace.steps.push({ title: describe(step), start, end: Date.now(), value: tab.entered, error });
  try {
    const done = await attempt(tab, step);
    note(undefined);
    return done;
  } catch (error) {
    const isLost = error instanceof Failure && error.reason === "WaitTimeout" && error.message.includes(" did not appear");
    const sought = step.action === "drag" && String(error).includes(`${step.to} did not appear`) ? step.to : "selector" in step && step.selector;
    if (isLost && sought) error.message += await nearestTo(tab, sought).catch(() => "");
    note(tab.explain(error).message);
    throw error;
  }
}

/**
 * @param {Tab} tab
 * @param {Step} step
 */
async function attempt(tab, step) {
  if (step.action === "request") return sendRequest(tab, step);
  if (step.optional) await settle(tab);
  await chooseTab(tab, step);
  if (step.optional && !(await applies(tab, step))) return false;
  const { expectStatus, timeout } = step;
  if (step.action !== "wait" && step.action !== "expect") tab.traffic.beginStep();
  if (step.action === "goto") tab.stubs.simulated.clear();
  await (expectStatus === null ? act(tab, step) : expectingStatus(tab, { status: expectStatus, timeout }, () => act(tab, step)));
  return true;
}

/**
 * @param {Tab} tab
 * @param {Step} step
 */
async function act(tab, step) {
  const { page } = tab;
  const { timeout } = step;
  /** Waits for the element, and for a banner that covers it to be dismissed. */
  const reach = async (/** @type {string} */ selector) => {
    const element = await find(tab, selector, timeout);
    if (tab.driver.plan.dismiss.includes(selector)) return element;
    await dismiss(tab);
    return element;
  };
  const unlessItClosedTheTab = async (/** @type {unknown} */ error) => {
    if (!(await tab.hasClosed(page, error))) throw error;
  };

  switch (step.action) {
    case "goto":
      await tab.goto(step.url, timeout);
      break;
    case "click":
    case "hover":
      await (await reach(step.selector))[step.action]({ timeout }).catch(unlessItClosedTheTab);
      break;
    case "fill":
      await fill(tab, await noteEntry(tab, await reach(step.selector), step.source === "plain" ? step.value : undefined), step);
      break;
    case "select":
      await (await noteEntry(tab, await reach(step.selector), step.value)).selectOption(step.value, { timeout });
      break;
    case "check":
      tab.entered = step.checked === false ? "unchecked" : "checked";
      await (await reach(step.selector)).setChecked(step.checked ?? true, { timeout });
      break;
    case "press":
      await (step.selector ? (await reach(step.selector)).press(step.key, { timeout }) : tab.answer(page.keyboard.press(step.key))).catch(unlessItClosedTheTab);
      break;
    case "drag": {
      const element = await reach(step.selector);
      if (tab.driver.engine.abilities.lacksDragAndDrop && (await element.evaluate((one) => one.closest("[draggable=true]") !== null, null, { timeout }))) {
        throw new Error("this Firefox cannot be made to drag an element that is `draggable`. Run the flow in Chromium.");
      }
      await element.dragTo(await find(tab, step.to, timeout), { timeout, steps: 5 });
      break;
    }
    case "upload": {
      const element = await find(tab, step.selector, timeout, { hidden: true });
      // With no type given, Playwright takes it from the name.
      const file = { name: step.fileName, mimeType: "", buffer: Buffer.from(step.base64, "base64") };
      if (await element.evaluate((one) => one.matches("input[type=file]"), null, { timeout })) await element.setInputFiles(file, { timeout });
      else await (await Promise.all([page.waitForEvent("filechooser", { timeout }), element.click({ timeout })]))[0].setFiles(file, { timeout });
      break;
    }
    case "wait":
    case "expect":
      await until(tab, timeout, () => unmet(tab, step));
  }
}

/**
 * Notes what a flow is about to put into `field`, unless a shot would not show it either.
 * @param {Tab} tab
 * @param {Locator} field
 * @param {string | undefined} value
 */
async function noteEntry(tab, field, value) {
  if (value === undefined || !tab.task.steps.length) return field;
  await tab.inFrames((frame) => noteMasks(tab, frame));
  const mayShow = (/** @type {Element[]} */ all) =>
    all.map((one) => (one instanceof HTMLLabelElement && one.control) || one).every((one) => !one.matches("[type=password]") && !window.__sightline.watched.isMasked(one));
  if (await field.evaluateAll(mayShow).catch(() => false)) tab.entered = value;
  return field;
}

/**
 * A step is done in the newest tab, unless only an earlier one has what it is about.
 * @param {Tab} tab
 * @param {Step} step
 */
async function chooseTab(tab, step) {
  const { pages } = tab;
  if (pages.length < 2) return;
  for (const page of pages) {
    tab.turnTo(page);
    if (await applies(tab, step)) return page.bringToFront();
  }
  pages.reverse().forEach((page) => tab.turnTo(page));
}

/**
 * Whether the page has what a step is about.
 * @param {Tab} tab
 * @param {Step} step
 */
async function applies(tab, step) {
  if ("selector" in step && step.selector) return (await findAll(tab, step.selector, { hidden: step.action === "upload" })).length > 0;
  return (step.action !== "wait" && step.action !== "expect") || !(await unmet(tab, step));
}

/**
 * @param {Tab} tab
 * @param {Locator} field
 * @param {Step & {action: "fill"}} step
 */
async function fill(tab, field, { value, source, timeout }) {
  if (source !== "plain") {
    /** @param {Element} element */
    const conceal = (element) => {
      element.toggleAttribute("data-sightline-secret", true);
      window.__sightline.still.adoptSheet();
    };
    await field.evaluate(conceal, null, { timeout });
  }
  if (source !== "totp") return field.fill(value, { timeout });
  const { validFor } = totp(value, Date.now());
  if (validFor < CODE_MARGIN) await sleep(validFor + 10);
  const { code } = totp(value, Date.now());
  tab.driver.redactor.add([code]);
  // Key by key, since many forms have a box for each digit.
  await field.clear({ timeout });
  return field.pressSequentially(code, { timeout });
}

/**
 * What keeps the condition from holding, if anything does.
 * @param {Tab} tab
 * @param {Condition} condition
 */
async function unmet(tab, { selector, text, value, count, visible = true, url }) {
  if (url !== undefined && !matches(url, tab.page.url())) return `the address is ${tab.page.url()}`;
  if (selector === undefined && text === undefined) return undefined;
  const subject = selector ?? "the page";
  /** @param {(HTMLElement | SVGElement)[]} elements */
  const read = (elements) => elements.map((one) => ({ shows: `${"innerText" in one ? one.innerText : one.textContent} ${[...(one.shadowRoot?.children ?? [])].map((part) => (part instanceof HTMLElement && part.checkVisibility() ? part.innerText : "")).join(" ")}`, holds: "value" in one ? String(one.value) : undefined }));
  const found = await findAll(tab, selector ?? `:is(body, :text(${JSON.stringify(text)}))`);
  const elements = (await tab.answer(Promise.all(found.map(({ locator }) => locator.evaluateAll(read))))).flat();
  const fitting = elements.filter(({ shows, holds }) => (text === undefined || says(shows, text)) && (value === undefined || holds === value));
  if (count !== undefined) return fitting.length === count ? undefined : `${subject} matches ${fitting.length} times, not ${count}`;
  if (!visible) return fitting.length ? `${selector ?? JSON.stringify(text)} is still visible` : undefined;
  if (fitting.length) return undefined;
  if (!elements.length) return `${subject} did not appear`;
  if (await tab.answer(touchesMask(tab, found[0]))) return `${subject} does not have ${JSON.stringify(text ?? value)}, and what it has is masked`;
  const seen = tab.driver.redactor.text((text === undefined ? elements[0].holds : elements[0].shows) ?? "").replace(/\s+/g, " ").trim();
  return `${subject} has ${JSON.stringify(seen.slice(0, 200))}, not ${JSON.stringify(text ?? value)}`;
}

/**
 * Whether `text` is in `shown`, and not as part of a longer word or number. Scripts with no spaces have no such edges.
 * @param {string} shown
 * @param {string} text
 */
function says(shown, text) {
  const letter = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]";
  const edge = (/** @type {string | undefined} */ character) => new RegExp(letter, "u").test(character ?? "");
  const wanted = text.trim();
  const before = edge(wanted[0]) ? `(?<!${letter}${/^\d/.test(wanted) ? "|\\d[.,]" : ""})` : "";
  const after = edge(wanted.at(-1)) ? `(?!${letter}${/\d$/.test(wanted) ? "|[.,]\\d" : ""})` : "";
  return new RegExp(before + wanted.split(/\s+/).map(escapeRegExp).join("\\s+") + after, "u").test(shown);
}
