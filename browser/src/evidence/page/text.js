// Where an element's own text is drawn.

import { scratchCanvas } from "./color.js";

/** @typedef {{text: string, rects: DOMRect[]}} OwnText */

const MAX_LINES = 500;
/** Text that breaks within its words does so in its first lines too. */
const MAX_BREAKS = 8;
/** Two characters of a word, in the scripts that put spaces between words. */
const WITHIN_WORD = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}\d_]{2}$/u;

/** @type {Range | undefined} */
let textRange;

/**
 * @param {Text[]} nodes The element's text nodes.
 * @returns {OwnText}
 */
export function readText(nodes) {
  textRange ??= document.createRange();
  /** @type {DOMRect[]} */
  const rects = [];
  let text = "";
  for (const node of nodes) {
    // Preserved spaces hang past the end of a line without showing.
    textRange.setStart(node, node.data.length - node.data.trimStart().length);
    textRange.setEnd(node, node.data.trimEnd().length);
    const before = rects.length;
    for (const rect of textRange.getClientRects()) {
      // A line that ends in an ellipsis comes twice: whole, and as it is drawn.
      const isRepeat = rects.at(-1)?.y === rect.y && (rects.at(-1)?.x === rect.x || rects.at(-1)?.right === rect.right);
      if (rect.width > 0 && rect.height > 0 && !isRepeat && rects.length < MAX_LINES) rects.push(rect);
    }
    if (rects.length > before)
      text += node.previousSibling?.nodeType === Node.ELEMENT_NODE ? ` ${node.data}` : node.data;
  }
  return { text: text.replace(/\s+/g, " ").trim(), rects };
}

/**
 * The size of one line of text that has no node to measure.
 * @param {string} text
 * @param {CSSStyleDeclaration} css
 */
export function textSize(text, css) {
  const canvas = scratchCanvas();
  canvas.font = `${css.fontStyle} ${css.fontWeight} ${css.fontSize} ${css.fontFamily}`;
  const { width } = canvas.measureText(css.textTransform === "uppercase" ? text.toUpperCase() : text);
  return { width: width + (parseFloat(css.letterSpacing) || 0) * text.length, height: parseFloat(css.fontSize) * 1.2 };
}

/**
 * The words that the end of a line cuts in two, with no hyphen.
 * @param {Text[]} nodes
 * @param {CSSStyleDeclaration} css
 * @returns {[before: number, after: number][]} How many characters of each are on either side of the break.
 */
export function readSplitWords(nodes, css) {
  const breaksAnywhere = css.wordBreak === "break-all" || css.lineBreak === "anywhere";
  const mayBreak = breaksAnywhere || css.wordBreak === "break-word" || css.overflowWrap !== "normal";
  if (!mayBreak || css.hyphens === "auto" || css.writingMode !== "horizontal-tb") return [];
  const range = document.createRange();
  /** @type {[number, number][]} */
  const splits = [];
  for (const node of nodes) {
    const { data } = node;
    range.selectNodeContents(node);
    const lines = [...range.getClientRects()];
    // Otherwise only a word that is longer than a line is broken, and no letter is wider than the font is high.
    const fitting = breaksAnywhere ? 1 : Math.max(...lines.map(({ width }) => width)) / parseFloat(css.fontSize);
    for (const { 0: word, index } of lines.length > 1 ? data.slice(0, 2000).matchAll(/\S+/g) : []) {
      const linesTo = (/** @type {number} */ length) => {
        range.setStart(node, index);
        range.setEnd(node, index + length);
        return new Set([...range.getClientRects()].filter(({ width }) => width > 0).map(({ y }) => y)).size;
      };
      const count = word.length > fitting ? linesTo(word.length) : 1;
      for (let line = 1; line < count; line++) {
        let [fits, spills] = [1, word.length];
        while (spills - fits > 1) {
          const middle = (fits + spills) >> 1;
          if (linesTo(middle) > line) spills = middle;
          else fits = middle;
        }
        if (WITHIN_WORD.test(word.slice(fits - 1, fits + 1))) splits.push([fits, word.length - fits]);
        if (splits.length === MAX_BREAKS) return splits;
      }
    }
  }
  return splits;
}
