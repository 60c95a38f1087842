// Chooses which of a page's openers to try, in which order, and what to call each.

/** @import { Redactor } from "../secrets/redact.js" */
/** @import { Found } from "./page/openers.js" */
import { createHash } from "node:crypto";
import { addressActs, namesAnAction } from "./reads.js";

/** @typedef {Found & {slug: string}} Opener */

/** How many openers are tried on a page. Some open nothing, so it is more than the states that are kept. */
const MAX_TRIES = 16;
/** How many of them may be controls that do not say what they do. Most of those open nothing. */
const MAX_GUESSES = 6;
/** A menu this much further right than the first of its kind has other room to open in. */
const APART = 24;
const MAX_LABEL = 40;

/**
 * @param {Found[]} found In document order.
 * @param {Redactor} redactor
 * @returns {Opener[]}
 */
export function choose(found, redactor) {
  const picked = groups(found.filter(isHarmless), ({ look }) => look).flatMap(samples);
  const declared = groups(picked.filter(({ kind }) => kind !== "guess"), ({ kind }) => kind);
  // In turns, so that a page's many menus leave room for its one dialog.
  const inTurns = declared.flatMap((all) => all.map((one, turn) => ({ one, turn }))).sort((a, b) => a.turn - b.turn).map(({ one }) => one);
  const guesses = picked.filter(({ kind }) => kind === "guess").sort((a, b) => b.promise - a.promise).slice(0, MAX_GUESSES);
  const [likely, others] = [guesses.filter(({ hamburger }) => hamburger), guesses.filter(({ hamburger }) => !hamburger)];
  /** @type {string[]} */
  const slugs = [];
  return [...likely, ...inTurns, ...others].slice(0, MAX_TRIES).map((one) => {
    const label = shortened(one.label, redactor);
    const slug = slugOf(label || shortened(one.alias, redactor));
    const repeats = slugs.filter((other) => other === slug).length;
    slugs.push(slug);
    return { ...one, label, slug: repeats ? `${slug}-${repeats + 1}` : slug };
  });
}

/**
 * A page's words as they may be shown. A secret is taken out first, since half of one would not be recognised.
 * @param {string} text
 * @param {Redactor} redactor
 */
export const shortened = (text, redactor) => [...redactor.text(text)].slice(0, MAX_LABEL).join("").trim();

/**
 * "Delete" is pressed only if it says that it opens something, and is no link that would do it.
 * @param {Found} opener
 */
function isHarmless({ kind, label, alias, link }) {
  if (link) return !namesAnAction(label) && !addressActs(new URL(link));
  return kind !== "guess" || !namesAnAction(label || alias);
}

/**
 * The first of a kind and, of what may float, the one nearest the right side too.
 * @param {Found[]} alike
 */
function samples(alike) {
  const [first] = alike;
  const last = alike.reduce((best, next) => (next.x > best.x ? next : best));
  return first.kind !== "tab" && first.kind !== "dialog" && last.x - first.x > APART ? [first, last] : [first];
}

/**
 * Counts and dates in a label change from run to run, so an id has no digits.
 * @param {string} label
 */
function slugOf(label) {
  const words = label.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/\p{L}+/gu)?.slice(0, 4).join("-") ?? "unnamed";
  return /^[a-z-]+$/.test(words) ? words : createHash("sha256").update(words).digest("hex").slice(0, 8);
}

/**
 * @param {Found[]} all
 * @param {(one: Found) => string} keyOf
 */
function groups(all, keyOf) {
  return [...new Set(all.map(keyOf))].map((key) => all.filter((one) => keyOf(one) === key));
}
