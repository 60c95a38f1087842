// Patterns for the forms of a secret, as forms.json defines them. The binary's redactor builds the same ones.

import { readFileSync } from "node:fs";
import { escapeRegExp } from "../network/patterns.js";

/**
 * @typedef {object} Forms
 * @property {{pattern: string, shortest: number}[]} parts What the group of each pattern finds in a secret is secret too.
 * @property {number} shortestDerived The fewest bytes of a password in an address, a decoded value or one in base64.
 * @property {string} percent What comes before the digits of a percent-encoded byte.
 * @property {Record<string, string[]>} escapes How forms, HTML and YAML write a character.
 * @property {number} longestSpelledOut A longer value is sought only in whole encodings, to keep its pattern small.
 * @property {string[]} keptInAddresses The punctuation that each of those percent-encodings leaves alone.
 * @property {number} tellingStart Long text gets cut short, so this many characters of a secret count too,
 * @property {string} afterStart with whatever of this follows them.
 */

/** @type {Forms} */
const FORMS = JSON.parse(readFileSync(new URL("forms.json", import.meta.url), "utf8"));

const isLongEnough = (/** @type {string} */ text) => Buffer.byteLength(text) >= FORMS.shortestDerived;
const inJson = (/** @type {string} */ text) => JSON.stringify(text).slice(1, -1);
const hexOf = (/** @type {string} */ text) => Buffer.from(text).toString("hex").toUpperCase();

/**
 * A secret, and the parts of it that may show alone.
 * @param {string} secret
 */
export function partsOf(secret) {
  const found = FORMS.parts.flatMap(({ pattern, shortest }) =>
    [...secret.matchAll(new RegExp(pattern, "gi"))].map(([, part]) => part).filter((part) => Buffer.byteLength(part) >= shortest),
  );
  const password = URL.canParse(secret) ? new URL(secret).password : "";
  const parts = [secret, ...found, ...[password].filter(isLongEnough)];
  const decode = (/** @type {string} */ part) => part.replace(/(%[0-9a-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());
  return [...parts, ...parts.map(decode).filter(isLongEnough)];
}

/**
 * Patterns for all of a part, as it is and as addresses, JSON, HTML and base64 write it.
 * @param {string} part
 */
export function wholeForms(part) {
  const characters = [...part];
  const written = characters.length > FORMS.longestSpelledOut ? encodings(part).map(escapeRegExp) : [characters.map(spell).join("")];
  const base64 = Buffer.from(part).toString("base64").replace(/=+$/, "");
  return isLongEnough(part) ? [...written, escapeRegExp(base64)] : written;
}

/**
 * The pattern for a long part that was cut short.
 * @param {string} part
 */
export function cutForms(part) {
  const characters = [...part];
  return characters.length > FORMS.tellingStart ? [characters.slice(0, FORMS.tellingStart).map(spell).join("") + FORMS.afterStart] : [];
}

/** @param {string} character */
function spell(character) {
  if (/[a-z0-9]/i.test(character)) return character;
  const percent = hexOf(character).replace(/../g, (byte) => FORMS.percent + byte.replace(/[A-F]/g, (digit) => `[${digit}${digit.toLowerCase()}]`));
  const literal = [inJson(inJson(character)), inJson(character), character].map(escapeRegExp);
  return `(?:${[...new Set([percent, ...(FORMS.escapes[character] ?? []), ...literal])].join("|")})`;
}

/** @param {string} part */
function encodings(part) {
  const inAddresses = FORMS.keptInAddresses.flatMap((kept) => {
    const encoded = part.replace(/[^a-zA-Z0-9]/gu, (character) => (kept.includes(character) ? character : hexOf(character).replace(/../g, "%$&")));
    return [encoded, encoded.replaceAll("%20", "+")];
  });
  return [...new Set([...inAddresses, inJson(part), part])];
}
