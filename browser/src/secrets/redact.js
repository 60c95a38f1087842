// Keeps secrets out of everything that the driver writes.

import { cutForms, partsOf, wholeForms } from "./forms.js";

/** A shorter secret is replaced only as a whole word, or it would shred ordinary text. */
const DISTINCTIVE = 8;

export class Redactor {
  /** @type {Set<string>} */
  #secrets = new Set();
  /** @type {{any: RegExp, whole: RegExp} | undefined} */
  #patterns;

  /** @param {string[]} secrets */
  constructor(secrets) {
    this.add(secrets);
  }

  /** @param {string[]} secrets */
  add(secrets) {
    const known = this.#secrets.size;
    for (const part of secrets.filter(Boolean).flatMap(partsOf)) this.#secrets.add(part);
    if (this.#secrets.size === known) return;
    const longestFirst = [...this.#secrets].sort((a, b) => b.length - a.length);
    const either = (/** @type {(part: string) => string[]} */ forms) =>
      new RegExp(longestFirst.flatMap((part) => (part.length < DISTINCTIVE ? forms(part).map(asWord) : forms(part))).join("|"), "g");
    this.#patterns = { any: either((part) => [...wholeForms(part), ...cutForms(part)]), whole: either(wholeForms) };
  }

  /** @param {string} text */
  text(text) {
    if (!this.#patterns) return text;
    const { any, whole } = this.#patterns;
    const spans = [...text.matchAll(any)].map((found) => [found.index, found.index + found[0].length]);
    if (!spans.length) return text;
    // One match may end in the middle of another secret, whose rest must not be left.
    for (let found; (found = whole.exec(text)); whole.lastIndex = found.index + 1) spans.push([found.index, whole.lastIndex]);
    let [clean, done] = ["", 0];
    for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
      if (start >= done) clean += `${text.slice(done, start)}[redacted]`;
      done = Math.max(done, end);
    }
    return clean + text.slice(done);
  }

  /**
   * A copy with every string in it redacted.
   * @template T
   * @param {T} value
   * @returns {T}
   */
  value(value) {
    return JSON.parse(this.json(JSON.stringify(value)));
  }

  /**
   * Redacts the strings of a JSON text, however they are escaped, and changes nothing else in it.
   * @param {string} json
   */
  json(json) {
    if (!this.#patterns || (json.search(this.#patterns.any) < 0 && !/\\[u/]/.test(json))) return json;
    const distinctive = this.distinctive;
    return json.replace(/("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g, (whole, literal, colon = "") => {
      const text = JSON.parse(literal);
      // A short secret may equal the name of one of the evidence's own fields.
      const clean = colon && !distinctive.some((secret) => text.includes(secret)) ? text : this.text(text);
      return clean === text ? whole : JSON.stringify(clean) + colon;
    });
  }

  /** The secrets that are long enough to be told from ordinary words on a page. */
  get distinctive() {
    return [...this.#secrets].filter((secret) => secret.length >= DISTINCTIVE);
  }
}

/** @param {string} pattern */
function asWord(pattern) {
  return `(?:(?<![a-zA-Z0-9])|(?<=%[0-9a-fA-F]{2}|\\\\[nrt]))${pattern}(?![a-zA-Z0-9])`;
}
