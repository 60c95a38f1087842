// The words of dates, ages and durations, from the locale data that comes with Node.js. Each is the source of a pattern.

import { escapeRegExp } from "../network/patterns.js";

/** A page's `lang` is often wrong, so these are known on every page. */
const COMMON = "en en-GB de fr es pt it nl sv da nb fi pl cs sk hu ro el tr ru uk bg ar he fa hi th vi id ja ko zh zh-TW".split(" ");
const STYLES = /** @type {const} */ (["long", "short", "narrow"]);
const AGE_UNITS = /** @type {const} */ (["second", "minute", "hour", "day", "week", "month", "year"]);
/** One number for each plural form that a language can have. */
const COUNTS = [1, 2, 3, 5, 11, 100];

/** Date libraries write "a minute ago" with the article, where the locale data has a 1. @type {Record<string, string[]>} */
const ARTICLES = { de: ["einer", "einem"], fr: ["un", "une"], es: ["un", "una"], pt: ["um", "uma"], it: ["un", "una"], nl: ["een"], sv: ["en", "ett"], da: ["en", "et"], nb: ["en", "ett"] };

/** The zeros of Arabic, Persian, Devanagari, Bengali, Thai and full-width digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10];

/** The same text, of the same length, with Western digits and plain spaces. @param {string} text */
export const plain = (text) =>
  text.replace(/[\s\u200e\u200f\u061c]/g, " ").replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    const zero = ZEROS.find((first) => digit.charCodeAt(0) >= first && digit.charCodeAt(0) < first + 10);
    return zero ? String(digit.charCodeAt(0) - zero) : digit;
  });

/** @param {string} text */
const escaped = (text) => escapeRegExp(plain(text).trim()).replace(/ +/g, " +");

/** Without the full stop of an abbreviation, which writers often leave out. @param {string} word */
const literal = (word) => escaped(word.replace(/\.$/, ""));

/** Any of these, the longest first. @param {string[]} sources */
const anyOf = (sources) => `(?:${[...new Set(sources)].sort((a, b) => b.length - a.length).join("|") || "(?!)"})`;

/** Also as at the start of a sentence. @param {string} word */
const capitalised = (word) => [word, word[0].toUpperCase() + word.slice(1)];

/**
 * @param {string} locale
 * @param {"month" | "weekday" | "dayPeriod"} type
 * @param {Intl.DateTimeFormatOptions} options
 */
function names(locale, type, options) {
  const format = new Intl.DateTimeFormat(locale, { ...options, calendar: "gregory", timeZone: "UTC" });
  // These dates have every month, every weekday and both halves of the day.
  const dates = Array.from({ length: 12 }, (_, month) => Date.UTC(2026, month, 1, month * 2));
  const found = dates.flatMap((date) => format.formatToParts(date).filter((part) => part.type === type));
  return found.map(({ value }) => value).filter((name) => /\p{L}/u.test(name)).flatMap(capitalised).map(literal);
}

/** Some languages inflect a month that follows a day. @type {(locale: string, month: "long" | "short") => string[]} */
const months = (locale, month) => [{ month }, { month, day: /** @type {const} */ ("numeric") }].flatMap((options) => names(locale, "month", options));

/**
 * Such as `\d+ minutes ago`. Those with no number, such as `yesterday`, are apart.
 * @param {string[]} locales
 * @param {1 | -1} direction
 */
function ages(locales, direction) {
  const formats = locales.flatMap((locale) => STYLES.map((style) => new Intl.RelativeTimeFormat(locale, { style })));
  const phrases = new Set(formats.flatMap((format) => AGE_UNITS.flatMap((unit) => COUNTS.map((count) => plain(format.format(direction * count, unit)).replace(/\d+/, "0")))));
  for (const locale of locales.filter((one) => Object.hasOwn(ARTICLES, one))) {
    const format = new Intl.RelativeTimeFormat(locale);
    for (const unit of AGE_UNITS) ARTICLES[locale].forEach((article) => phrases.add(plain(format.format(direction, unit)).replace("1", article)));
  }
  // The narrowest forms of some languages are a sign, a number and a letter.
  const worded = [...phrases].filter((phrase) => !/^ *[-+−]/.test(phrase));
  return anyOf(worded.flatMap(capitalised).map((phrase) => escaped(phrase).replace(/\\\.$/, "\\.?").replace(/(?: \+)?0(?: \+)?/, (number) => `${number.startsWith(" ") ? " +" : " *"}\\d{1,3} *`).replace(/^ \*/, "")));
}

/** Such as `now`, `yesterday` and `last week`. @param {string[]} locales */
function namedAges(locales) {
  const formats = locales.map((locale) => new Intl.RelativeTimeFormat(locale, { numeric: "auto" }));
  const phrases = formats.flatMap((format) => AGE_UNITS.flatMap((unit) => [-2, -1, 0, 1, 2].map((count) => format.format(count, unit))));
  return anyOf(phrases.filter((phrase) => !/\p{Nd}/u.test(phrase)).flatMap(capitalised).map(literal));
}

/**
 * @param {string[]} locales
 * @param {string} unit
 */
function unitNames(locales, unit) {
  const formats = locales.flatMap((locale) => STYLES.slice(0, 2).map((unitDisplay) => new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay })));
  return formats.flatMap((format) => [...COUNTS, 0.5].flatMap((count) => format.formatToParts(count).filter(({ type }) => type === "unit").map(({ value }) => literal(value))));
}

/** @param {string[]} own The languages of the page and of the browser. */
export function vocabulary(own) {
  const all = [...new Set([...COMMON, ...own])];
  const each = (/** @type {(locale: string) => string[]} */ words, locales = all) => locales.flatMap(words);
  const longMonths = each((locale) => months(locale, "long"));
  const days = all.map((locale) => new Intl.RelativeTimeFormat(locale, { numeric: "auto" })).flatMap((format) => [-1, 0, 1].map((count) => format.format(count, "day")));
  return {
    month: anyOf([...longMonths, ...each((locale) => months(locale, "short"))]),
    /** Another language's short names are words in this one, such as `out` and `set`. */
    sureMonth: anyOf([...longMonths, ...each((locale) => months(locale, "short"), ["en", "en-GB", ...own])]),
    weekday: anyOf(each((locale) => [...names(locale, "weekday", { weekday: "long" }), ...names(locale, "weekday", { weekday: "short" })])),
    /** Those that come before the time. */
    dayPeriod: anyOf(each((locale) => names(locale, "dayPeriod", { timeStyle: "short", hour12: true }), ["ja", "ko", "zh", "zh-TW", "tr"])),
    nearDay: anyOf(days.flatMap(capitalised).map(literal)),
    past: ages(all, -1),
    future: ages(all, 1),
    namedAge: namedAges(all),
    millisecond: anyOf([...unitNames(all, "millisecond"), "msecs?", "[µμun]s", "microseconds?", "nanoseconds?"]),
    second: anyOf([...unitNames(all, "second"), "s", "secs"]),
    minute: anyOf([...unitNames(all, "minute"), "m", "mins"]),
    hour: anyOf([...unitNames(all, "hour"), "h", "hrs"]),
    day: anyOf([...unitNames(all, "day"), "d"]),
  };
}
