// axe-core's violations and the accessibility tree.

/** @import { Frame, Page } from 'playwright-core' */
/** @import { Violation } from './types.js' */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { ask } from "./bundle.js";

const MAX_TREE_LENGTH = 200_000;
const REMEMBERED_ANSWERS = 64;

/** The inspector measures these itself, from pixels and boxes. */
const MEASURED_RULES = ["color-contrast", "target-size"];
const PAGE_RULES = ["document-title", "html-has-lang", "bypass", "meta-viewport"];

/** @type {string | undefined} */
let axeScript;

/** Answers by fingerprint: viewports and scroll positions often show the same tree. @type {Map<string, Violation[]>} */
const answers = new Map();

/**
 * @param {Frame} frame Its layout has just been read.
 * @returns {Promise<Violation[]>}
 */
export async function violationsIn(frame) {
  const key = createHash("sha256")
    .update(await ask(frame, "axeFingerprint"))
    .digest("hex");
  const known = answers.get(key);
  if (known) return known;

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
  const violations = await ask(frame, "runAxe", {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    rules: Object.fromEntries(off.map((rule) => [rule, { enabled: false }])),
    resultTypes: ["violations"],
    elementRef: true,
    selectors: false,
    iframes: false,
    preload: false,
  });
  answers.set(key, violations);
  if (answers.size > REMEMBERED_ANSWERS) answers.delete([...answers.keys()][0]);
  return violations;
}

/** @param {Page} page Its layout has just been read. */
export async function accessibilityTree(page) {
  let tree = await page.locator(":root").ariaSnapshot();
  for (const secret of (await ask(page.mainFrame(), "secrets")).sort((a, b) => b.length - a.length)) {
    // YAML may have quoted it in either style.
    for (const form of [JSON.stringify(secret).slice(1, -1), secret.replaceAll("'", "''"), secret])
      tree = tree.replaceAll(form, "•••");
  }
  return tree.slice(0, MAX_TREE_LENGTH).replace(/\p{Surrogate}/gu, "");
}
