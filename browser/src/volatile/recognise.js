// Finds the dates, times, ages, durations and generated ids in a text.

import { Recent } from "../evidence/recent.js";
import { ENGLISH_AGES, shapesOf } from "./shapes.js";
import { plain, vocabulary } from "./vocabulary.js";

/** @typedef {{start: number, end: number, standIn: string}} Span */

/** Making the shapes takes a moment, and a site has few languages. @type {Recent<import("./shapes.js").Shape[]>} */
const known = new Recent(8);

/** Most text has no number, and is spared most shapes. Arabic and Hebrew write one and two as words, and others one. */
const MAY_COUNT = /[\d\p{sc=Arabic}\p{sc=Hebrew}]|il y a un|vor eine|hace un|há um| (fa|geleden|sedan|siden)\b/iu;

/** @param {string} tag */
function languageOf(tag) {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(new Intl.Locale(tag).language).filter((language) => language !== "en");
  } catch {
    return [];
  }
}

/**
 * @param {string[]} tags The page's language and the browser's, which need not be valid.
 * @returns {(text: string, marked?: boolean) => Span[]} `marked` says that the markup calls the text a time.
 */
export function recogniser(tags) {
  const languages = [...new Set(tags.flatMap(languageOf))];
  const allShapes = () => {
    const shapes = known.get(languages.join()) ?? shapesOf(vocabulary(languages));
    known.set(languages.join(), shapes);
    return shapes;
  };
  return (written, marked = false) => {
    const text = plain(written);
    /** @type {{start: number, end: number, standIn: string | undefined}[]} */
    const spans = [];
    for (const { pattern, standIn, marked: needsMark } of marked || MAY_COUNT.test(text) ? allShapes() : ENGLISH_AGES) {
      if (needsMark && !marked) continue;
      for (let found; (found = pattern.exec(text)); ) {
        const [start, end] = [found.index, found.index + found[0].trimEnd().length];
        if (spans.every((span) => span.end <= start || span.start >= end)) spans.push({ start, end, standIn: standIn(found[0], found.groups ?? {}) });
      }
    }
    return spans.flatMap(({ standIn, ...span }) => (standIn ? [{ ...span, standIn }] : [])).sort((a, b) => a.start - b.start);
  };
}
