// Suggests selectors for a step whose own matched nothing.

/** @import { Tab } from "../session/tab.js" */
import { findAll } from "./find.js";
import { isInMaskedFrame, noteMasks } from "./masks.js";

const SUGGESTED = 3;
/** The share of their pairs of letters that two names must have in common. */
const ALIKE = 0.4;
/** The words of a selector that say how to look, and not what for. */
const SYNTAX = /\b(await|page|getBy\w+|locator|filter|first|last|nth|hasText|has-text|exact|true|name|role|text|css|id|data-testid|button|link|textbox|heading|input|div|span)\b(?![-\w])/g;

/**
 * Runs in each frame. Gives the names of what shows, each with a selector that uses it. Nothing masked lends a name.
 * @returns {{name: string, selector: string}[]}
 */
function candidates() {
  const { all, masked, isMasked, parentOf } = window.__sightline.watched;
  /** @type {Set<Element>} */
  const holders = new Set();
  for (const one of masked) for (let holder = one; holder; holder = parentOf(holder)) holders.add(holder);
  const isOpen = (/** @type {Element} */ one) => !holders.has(one) && !isMasked(one);
  const roles = { "a[href]": "link", "button, input[type=submit], input[type=button]": "button", "h1, h2, h3, h4": "heading" };
  const quoted = (/** @type {string} */ text) => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const shown = all("*").filter((one) => one.checkVisibility({ visibilityProperty: true }) && isOpen(one));
  return shown.slice(0, 5000).flatMap((one) => {
    const role = one.getAttribute("role") ?? Object.entries(roles).find(([selector]) => one.matches(selector))?.[1];
    const label = /** @type {HTMLInputElement} */ (one).labels?.[0];
    /** @type {[string | null | undefined | false, (name: string) => string][]} */
    const ways = [
      [role && (one.ariaLabel ?? (one.matches("input[type=submit], input[type=button]") ? one.getAttribute("value") : one.innerText)), (name) => `getByRole(${quoted(role ?? "")}, { name: ${quoted(name)} })`],
      [label && isOpen(label) && label.innerText, (name) => `getByLabel(${quoted(name)})`],
      [one.getAttribute("placeholder"), (name) => `getByPlaceholder(${quoted(name)})`],
      [one.getAttribute("data-testid"), (name) => `getByTestId(${quoted(name)})`],
      [one.getAttribute("id"), (name) => `#${CSS.escape(name)}`],
      [one.getAttribute("name"), (name) => `[name=${quoted(name)}]`],
      [one.classList[0], (name) => `.${CSS.escape(name)}`],
    ];
    const named = ways.map(([text, write]) => ({ name: (text || "").replace(/\s+/g, " ").trim(), write }));
    return named.filter(({ name }) => name && name.length <= 60).map(({ name, write }) => ({ name, selector: write(name) }));
  });
}

/** @param {string} text */
function pairsOf(text) {
  const letters = ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  return new Set([...letters].slice(1).map((_, at) => letters.slice(at, at + 2)));
}

/**
 * A sentence to add to the failure, or nothing.
 * @param {Tab} tab
 * @param {string} selector
 */
export async function nearestTo(tab, selector) {
  if ((await findAll(tab, selector)).length) return "";
  if ((await findAll(tab, selector, { hidden: true })).length) return ". It is in the page, but hidden";
  await tab.noteCredentials();
  const found = await tab.inFrames(async (frame) => ((await isInMaskedFrame(tab, frame)) ? [] : (await noteMasks(tab, frame), frame.evaluate(candidates))));
  const wanted = pairsOf(/\w/.test(selector.replace(SYNTAX, "")) ? selector.replace(SYNTAX, "") : selector);
  const scored = found.flat().map(({ name, selector }) => {
    const pairs = pairsOf(name);
    const isSecret = tab.driver.redactor.text(name) !== name;
    return { selector, likeness: isSecret ? 0 : (2 * [...pairs].filter((pair) => wanted.has(pair)).length) / (pairs.size + wanted.size) };
  });
  const ranked = scored.filter(({ likeness }) => likeness >= ALIKE).sort((a, b) => b.likeness - a.likeness);
  const working = [];
  for (const near of [...new Set(ranked.map((one) => one.selector))].slice(0, 2 * SUGGESTED)) {
    if ((await findAll(tab, near).catch(() => [])).length) working.push(near);
  }
  return working.length ? `. Near it: ${working.slice(0, SUGGESTED).join("; ")}` : "";
}
