// What volatile text looks like. Each shape is narrow, since a change within it is never reported.

/**
 * @typedef {object} Shape
 * @property {RegExp} pattern
 * @property {(found: string, groups: Record<string, string | undefined>) => string | undefined} standIn It keeps the format, so that a
 *   new format is a change. Undefined if the text is content after all.
 * @property {boolean} [marked] Whether it holds only where the markup says that the text is a time.
 */

/** A letter of a script that puts spaces between words. */
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}]`;
/** Not within a word, a longer number, a price or a version. */
const START = String.raw`(?<!${LETTER}|[\d\p{Sc}]|\d[.,:/]|\b(?:[Vv]ersion|[Rr]elease|[Vv]er\.|v):? *)`;
const END = String.raw`(?!${LETTER}|\d|[.,:]\d| ?%| ?\p{Sc}(?! ?\d))`;

const DAY = String.raw`(?:[12]\d|3[01]|0?[1-9])`;
const MONTH = String.raw`(?:1[0-2]|0?[1-9])`;
/** An earlier year is history, or the 1970 of a missing date. */
const YEAR = String.raw`20\d\d`;
const ORDINAL = String.raw`(?:st|nd|rd|th|er|º|\.)?`;
const HOUR = String.raw`(?:1\d|2[0-3]|0?\d)`;
const SIXTY = String.raw`[0-5]\d`;
const HALF = String.raw`(?: *(?:[AaPp]\.? ?[Mm]\b\.?|[صم]))`;
const ZONE = String.raw`(?:Z|(?: *(?:UTC|GMT))? ?[+-]\d\d:?00| *(?:UTC|GMT)(?:[+-]\d\d?(?::?\d\d)?)?| +(?:[A-Z]{1,2}[SD]T|[CEW]ET|MES?Z))?`;
const NUMBER = String.raw`\d+(?:[.,]\d+)*`;

const AGE = "a while ago";
const DURATION = "some time";

/** @type {(source: string, standIn: string | Shape["standIn"], options?: Partial<Shape>) => Shape} */
const shape = (source, standIn, options) => ({
  pattern: new RegExp(`${START}(?:${source})${END}`, "gu"),
  standIn: typeof standIn === "string" ? (_, { weekday }) => (weekday ? `Day ${standIn}` : standIn) : standIn,
  ...options,
});

/** Only after these words, in any case. @type {(words: string, source: string) => string} */
const after = (words, source) => `(?=${source})(?<=\\b(?:${words.replace(/(?<!\\)[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)}):? *#?)${source}`;

/** @typedef {ReturnType<typeof import("./vocabulary.js").vocabulary>} Vocabulary */

/** @param {Vocabulary} words */
function dates({ month, sureMonth, weekday }) {
  const on = String.raw`(?:(?<weekday>${weekday})\.?,? *(?:den +)?)?`;
  const of = String.raw`[ -]+(?:del? +|of +|ב)?`;
  const eastern = String.raw`${MONTH} *[月월] *${DAY} *[日일](?: *\(?${weekday}\)?)?`;
  return [
    shape(String.raw`${YEAR}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?`, "YYYY-MM-DDThh:mm"),
    shape(String.raw`${on}${sureMonth} +${DAY} +\d\d:\d\d:\d\d${ZONE} +${YEAR}`, "Mon DD hh:mm:ss YYYY"),
    shape(String.raw`${on}${month}\.? +${DAY}${ORDINAL},? +${YEAR}`, "Mon DD, YYYY"),
    shape(String.raw`${on}${DAY}${ORDINAL}(?:${of}|/)${month}\.?[,،]?(?:${of}|/| +năm +)${YEAR}`, "DD Mon YYYY"),
    shape(String.raw`${YEAR}\. +${month}\.? +${DAY}`, "YYYY. Mon DD"),
    shape(String.raw`(?:${YEAR} *[年년] *)?${eastern}`, "YYYY MM DD"),
    shape(String.raw`${on}${YEAR}-${MONTH}-${DAY}`, "YYYY-MM-DD"),
    shape(String.raw`${on}${YEAR}/${MONTH}/${DAY}`, "YYYY/MM/DD"),
    // Without the spaces, it is a calendar version.
    shape(String.raw`${YEAR}\. ${MONTH}\. ${DAY}`, "YYYY. MM. DD"),
    shape(String.raw`${on}${DAY} ?/${DAY} ?/(?:${YEAR}|[2-9]\d)(?!/)`, (found) => (/\d{4}$/.test(found) ? "DD/MM/YYYY" : "DD/MM/YY")),
    shape(String.raw`${on}${DAY}\. ?${MONTH}\. ?(?:${YEAR}|\d\d(?=,? +${HOUR}:))`, "DD.MM.YYYY"),
    shape(String.raw`${on}${DAY}-${DAY}-${YEAR}`, "DD-MM-YYYY"),
    shape(String.raw`${on}${sureMonth}\.? +${DAY}(?:st|nd|rd|th)?(?!,? +1\d{3})`, "Mon DD"),
    shape(String.raw`${on}${DAY}${ORDINAL}${of}${sureMonth}(?!\.?,? +(?:de +)?1\d{3})`, "DD Mon"),
    shape(String.raw`${sureMonth}\.? +(?:de +)?${YEAR}`, "Mon YYYY"),
    shape(String.raw`${YEAR}(?<=© *(?:\d{4} *[-–] *)?\d{4})(?! *[-–] *\d)`, "YYYY"),
  ];
}

/** @param {Vocabulary} words */
function times({ dayPeriod, nearDay }) {
  const clock = String.raw`${HOUR}:${SIXTY}${HALF}?`;
  const before = String.raw`(?:${nearDay},? +(?:\p{L}{1,3} +){0,2})?(?:${dayPeriod} *)?`;
  const content = () => undefined;
  return [
    // Opening hours, and ratios.
    shape(String.raw`${clock} *(?:[-–—~]|to|bis|à) *${clock}`, content),
    shape(after("ratio|scale|score", clock), content),
    shape(String.raw`${before}(?:\d{1,3}):${SIXTY}:${SIXTY}(?:[.,]\d+)?${HALF}?${ZONE}`, "hh:mm:ss"),
    shape(String.raw`(?<!${LETTER}:)${before}${clock}${ZONE}`, "hh:mm"),
    shape(String.raw`(?:${dayPeriod} *)?${HOUR} *[時时시点] *${SIXTY}? *\d? *[分분](?: *\d\d? *[秒초])?`, "hh:mm"),
    shape(String.raw`${HOUR} ?h ?${SIXTY}(?! *m)`, "hh:mm"),
    // With a full stop it could be a price, unless a date or a word for the hour leads it.
    shape(String.raw`${HOUR}\.${SIXTY}(?<=(?:\bkl\.?|\bklo|\bpukul) +[\d.]+)(?:\.${SIXTY})?`, "hh:mm"),
    shape(String.raw`${HOUR}\.${SIXTY}\.${SIXTY}(?<=${YEAR},? +[\d.]+)`, "hh:mm:ss"),
    shape(String.raw`(?:${HOUR}${HALF}|noon|midnight)(?<=${YEAR},? +(?:at +)?[\w. ]{3,8})`, "hh:mm"),
  ];
}

const ENGLISH_UNIT = "(?:second|sec|minute|min|hour|hr|day|week|month|year)s?";
const ENGLISH_AMOUNT = String.raw`(?:(?:[Aa]bout|[Aa]lmost|[Oo]ver|[Ll]ess than) +)?(?:\d{1,3}|[Aa]n?|[Aa] few|[Hh]alf an?) +${ENGLISH_UNIT}(?:,? +\d\d? +${ENGLISH_UNIT})?`;
const NO_CLOCK = String.raw`(?!,? +(?:\p{L}{1,3} +){0,2}\d\d?:)`;

/** Libraries word English ages in more ways than the locale data does. */
export const ENGLISH_AGES = [
  shape(String.raw`${ENGLISH_AMOUNT} +ago|(?:[Aa] +)?[Mm]oments? +ago|[Jj]ust +now`, AGE),
  shape(after("updated|created|edited|modified|opened|posted|published|added|seen|synced|saved", `(?:now|today|yesterday|last +(?:week|month|year))${NO_CLOCK}`), AGE),
];

/** @param {Vocabulary} words */
function ages({ past, future, namedAge }) {
  // Unmarked, the last are promises and labels: "ships in 2 days", "buy now", "last week".
  return [...ENGLISH_AGES, shape(past, AGE), shape(`${future}|in +${ENGLISH_AMOUNT}|${namedAge}${NO_CLOCK}`, AGE, { marked: true })];
}

/** A round amount of one unit is usually a term, such as "30 days". What was measured is finer. @param {Vocabulary} words */
function durations({ millisecond, second, minute, hour, day }) {
  const of = (/** @type {string} */ unit) => `${NUMBER} *${unit}`;
  const then = String.raw`\.?,? *(?:and +)?`;
  const [days, hours, minutes, seconds] = [day, hour, minute, second].map(of);
  const measured = "took|elapsed|latency|(?:ran|running) for|(?:built|generated|rendered|loaded|completed|finished|executed|passed|failed|ran) in";
  return [
    shape(`${days}${then}${hours}(?:${then}${minutes})?(?:${then}${seconds})?|${hours}${then}${minutes}(?:${then}${seconds})?|${minutes}${then}${seconds}`, DURATION),
    shape(String.raw`${of(millisecond)}|\d+[.,]\d+ *${second}`, DURATION),
    shape(after(measured, of(`(?:${second}|${minute}|${hour})`)), DURATION),
    shape(after("uptime|up for", of(`(?:${second}|${minute}|${hour}|${day})`)), DURATION),
    shape(of(`(?:${second}|${minute}|${hour}|${day})`), DURATION, { marked: true }),
  ];
}

/** In a random token, neighbouring characters are of different kinds about 6 times in 10; in a name or an account number, seldom. */
const RANDOM = 0.4;

/** @param {string} token */
function isRandom(token) {
  const runs = token.match(/\d+|[A-Z][a-z]{3,}|[a-z]+|[A-Z]+/g) ?? [];
  return /\d/.test(token) && runs.length >= RANDOM * token.length * (/[a-z]/.test(token) && /[A-Z]/.test(token) ? 1 : 0.5);
}

/** A serial number gains digits, so all short ids have one stand-in. @param {string} id */
const crossedOut = (id) => (id.length > 12 ? id.replace(/[^-]/g, "x") : "xxxxxxx");

function ids() {
  const numbered = "(?:order|invoice|ticket|booking|confirmation|transaction|reference|job|run|build) *(?:#|no\\.?|number|id)";
  return [
    shape(String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`, crossedOut),
    // After a # it is a colour. In capitals and short, it is a product's code.
    shape(String.raw`(?<!#)(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{7,}|(?=[A-F]*\d+[A-F])[\dA-F]{16,}`, crossedOut),
    shape(String.raw`[\dA-Za-z]{16,}`, (token) => (isRandom(token) ? crossedOut(token) : undefined)),
    shape(after("(?:request|trace|session|correlation|commit)(?:[ -]id)?|id", String.raw`[\da-f]{7,}`), crossedOut),
    shape(after(numbered, String.raw`(?:[A-Z]{1,4}-?)?\d{4,}`), crossedOut),
  ];
}

/** Where two overlap, the earlier holds. @type {(words: Vocabulary) => Shape[]} */
export function shapesOf(words) {
  const [uuid, ...otherIds] = ids();
  return [uuid, ...dates(words), ...ages(words), ...times(words), ...durations(words), ...otherIds];
}
