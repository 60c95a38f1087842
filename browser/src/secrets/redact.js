// Keeps secrets out of everything that the driver writes.

import { escapeRegExp } from "../network/patterns.js";

/** A shorter secret is replaced only as a whole word, or it would shred ordinary text. */
const DISTINCTIVE = 8;

/** Pages and evidence cut long text short, so the start of a long secret counts too. */
const TELLING_START = 24;

export class Redactor {
  /** @type {Set<string>} */
  #secrets = new Set();
  /** @type {RegExp | undefined} */
  #pattern;

  /** @param {string[]} secrets */
  constructor(secrets) {
    this.add(secrets);
  }

  /** @param {string[]} secrets */
  add(secrets) {
    for (const secret of secrets.filter(Boolean)) {
      // An application that echoes an Authorization header often leaves out its first word.
      this.#secrets.add(secret).add(secret.replace(/^(Bearer|Basic|Token) +(?=\S)/i, ""));
      // Evidence joins the lines of a key, and may cut it short.
      for (const line of secret.match(/\S.{12,}\S/g) ?? []) this.#secrets.add(line);
    }
    const longestFirst = [...this.#secrets].sort((a, b) => b.length - a.length);
    if (longestFirst.length) this.#pattern = new RegExp(longestFirst.flatMap(spellings).join("|"), "g");
  }

  /** @param {string} text */
  text(text) {
    return this.#pattern ? text.replace(this.#pattern, "[redacted]") : text;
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
    if (!this.#pattern || (json.search(this.#pattern) < 0 && !/\\[u/]/.test(json))) return json;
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

/**
 * Patterns for a secret as it is, and as addresses, JSON, HTML and base64 write it.
 * @param {string} secret
 */
function spellings(secret) {
  const characters = [...secret].map((character) => {
    if (/[a-z0-9]/i.test(character)) return character;
    const percent = Buffer.from(character).toString("hex").replace(/../g, "%$&");
    const escaped = JSON.stringify(character).slice(1, -1);
    const forms = [JSON.stringify(escaped).slice(1, -1), escaped, character].map(escapeRegExp);
    const special = { " ": ["\\+"], "'": ["''"] }[character] ?? [];
    const entity = /["&'<>]/.test(character) ? ["&#?\\w+;"] : [];
    const encoded = `%(?:25)?${percent.slice(1).replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)}`;
    return `(?:${[...new Set([encoded.replaceAll(/(?<!^)%/g, "%(?:25)?"), ...entity, ...special, ...forms])].join("|")})`;
  });
  const whole = characters.join("");
  if (secret.length < DISTINCTIVE) return [`(?:(?<![a-zA-Z0-9])|(?<=%[0-9a-fA-F]{2}|\\\\[nrt]))${whole}(?![a-zA-Z0-9])`];
  const base64 = escapeRegExp(Buffer.from(secret).toString("base64").replace(/=+$/, ""));
  if (secret.length <= TELLING_START) return [whole, base64];
  return [secret.length > 512 ? escapeRegExp(secret) : whole, base64, `${characters.slice(0, TELLING_START).join("")}[-\\w.+/=%]*`];
}
