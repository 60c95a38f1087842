// Where an element's own text is drawn.

import { scratchCanvas } from "./color.js";

/** @typedef {{text: string, rects: DOMRect[]}} OwnText */

const MAX_LINES = 500;
const TEXT_INPUTS = /^(text|search|email|url|tel|number|submit|button|reset)$/;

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
 * The text of a form field has no node to measure, so its place is worked out from the font. Passwords are not read.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {DOMRect} box
 * @returns {OwnText | undefined}
 */
export function readFieldText(field, box) {
  const isSelect = field instanceof HTMLSelectElement;
  if (isSelect ? field.multiple || field.size > 1 : !TEXT_INPUTS.test(field.type) || holdsPassword(field))
    return undefined;
  const text = (isSelect ? (field.selectedOptions[0]?.label ?? "") : field.value).trim();
  if (!text) return undefined;
  const css = getComputedStyle(field);
  const canvas = scratchCanvas();
  canvas.font = `${css.fontStyle} ${css.fontWeight} ${css.fontSize} ${css.fontFamily}`;
  const { width } = canvas.measureText(css.textTransform === "uppercase" ? text.toUpperCase() : text);
  const height = parseFloat(css.fontSize) * 1.2;
  const padding = parseFloat(css.paddingLeft);
  const spare = Math.max(0, field.clientWidth - padding - parseFloat(css.paddingRight) - width);
  const atEnd = css.textAlign === "right" || css.textAlign === (css.direction === "rtl" ? "start" : "end");
  const left =
    box.left +
    field.clientLeft +
    padding +
    (parseFloat(css.textIndent) || 0) +
    (css.textAlign === "center" ? spare / 2 : atEnd ? spare : 0);
  return { text, rects: [new DOMRect(left, box.top + (box.height - height) / 2, width, height)] };
}

/**
 * Also true of a field whose "show password" switch is on.
 * @param {Element} field
 * @returns {boolean}
 */
export function holdsPassword(field) {
  if (!(field instanceof HTMLInputElement) || /^(submit|button|reset|checkbox|radio|hidden)$/.test(field.type))
    return false;
  return /passw|one-time-code/i.test(`${field.type} ${field.autocomplete} ${field.name} ${field.id}`);
}
