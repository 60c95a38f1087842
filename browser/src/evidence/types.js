// The shapes of an evidence file. src/evidence/page/ reads them and says what each field means.

/** @typedef {[x: number, y: number, width: number, height: number]} Box */
/** @typedef {[red: number, green: number, blue: number, alpha: number]} Color */
/** @typedef {{x: number, y: number, width: number, height: number}} Clip */

/**
 * @typedef {object} Entry One rendered element.
 * @property {number} [parent]
 * @property {number} [node]
 * @property {string} tag
 * @property {number} [nth]
 * @property {Box} rect
 * @property {number} style
 * @property {Record<string, string>} [attributes]
 * @property {string} [text]
 * @property {Box[]} [lines]
 * @property {Box} [content]
 * @property {boolean} [control]
 * @property {boolean} [disabled]
 * @property {boolean} [masked]
 * @property {boolean} [shadow]
 * @property {boolean} [top_layer]
 * @property {string} [icon]
 */

/**
 * @typedef {object} Layout
 * @property {Entry[]} elements
 * @property {import('./page/style.js').Style[]} styles
 * @property {Box} viewport
 * @property {Box} document
 * @property {boolean} truncated
 */

/** @typedef {{rule: string, impact: string, help: string, url: string, element: number, summary: string}} Violation */
/** @typedef {{element: number, url: string}} BrokenImage */
/** @typedef {{family: string, urls: string[]}} FailedFont */
/** @typedef {{element: number, characters: string}} MissingGlyphs */
/** @typedef {{broken_images: BrokenImage[], failed_fonts: FailedFont[], missing_glyphs: MissingGlyphs[]}} Assets */
/** @typedef {{key: string, amount: number, top: number, bottom: number}} Strain */

export {};
