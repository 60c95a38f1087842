// axe-core's violations. A page is checked whole once; at its other viewports and states, only what is new is.

/** @import { Frame } from "playwright-core" */
/** @import { Violation } from "./types.js" */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { ask } from "./bundle.js";
import { Recent } from "./recent.js";

/** The inspector measures these itself, from pixels and boxes. */
const MEASURED_RULES = ["color-contrast", "target-size"];
const PAGE_RULES = ["document-title", "html-has-lang", "bypass", "meta-viewport"];

/** @typedef {Map<string, Violation[]>} Answers By the key of the element. */

/** @type {Recent<Promise<Answers | undefined>>} */
const pages = new Recent(32);
/** What shows only at some viewports, such as a menu button, is the same on most pages. @type {Recent<Violation[]>} */
const extras = new Recent(5000);

/** @type {string | undefined} */
let axeScript;

/**
 * @param {Frame} frame Its layout has just been read.
 * @returns {Promise<Violation[]>}
 */
export async function violationsIn(frame) {
  const { page, keys, subjects } = await ask(frame, "axeKeys");
  const earlier = pages.get(page);
  const answers = earlier && (await earlier);
  if (!answers) {
    const whole = runAxe(frame, null);
    pages.set(
      page,
      whole.then(
        (violations) => byKey(keys, keys.keys(), violations),
        () => undefined,
      ),
    );
    return whole;
  }
  const unknown = subjects.filter((index) => !answers.has(keys[index]) && !extras.get(keys[index]));
  if (unknown.length) {
    for (const [key, violations] of byKey(keys, unknown, await runAxe(frame, unknown))) {
      answers.set(key, violations);
      extras.set(key, violations);
    }
  }
  return keys.flatMap((key, element) =>
    (answers.get(key) ?? extras.get(key) ?? []).map((violation) => ({ ...violation, element })),
  );
}

/**
 * @param {string[]} keys
 * @param {Iterable<number>} checked
 * @param {Violation[]} violations
 * @returns {Answers}
 */
function byKey(keys, checked, violations) {
  /** @type {Answers} */
  const answers = new Map([...checked].map((index) => [keys[index], []]));
  for (const violation of violations) {
    const known = answers.get(keys[violation.element]) ?? [];
    if (!known.some(({ rule }) => rule === violation.rule)) answers.set(keys[violation.element], [...known, violation]);
  }
  return answers;
}

/**
 * @param {Frame} frame
 * @param {number[] | null} only
 */
async function runAxe(frame, only) {
  // The page's own module loader and its own copy of axe-core, if it has them, are left as they were.
  axeScript ??= `(function (define, module) {
    if (window[Symbol.for('sightline.axe')]) return;
    const theirs = window.axe;
    ${readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8")}
    ;window[Symbol.for('sightline.axe')] = window.axe;
    window.axe = theirs;
  })()`;
  await frame.evaluate(axeScript);
  const off = frame.parentFrame() ? [...MEASURED_RULES, ...PAGE_RULES] : MEASURED_RULES;
  /** @type {import("axe-core").RunOptions} */
  const options = {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    rules: Object.fromEntries(off.map((rule) => [rule, { enabled: false }])),
    resultTypes: ["violations"],
    elementRef: true,
    selectors: false,
    iframes: false,
    preload: false,
  };
  return ask(frame, "runAxe", options, only);
}
