// The text of a form field has no node to measure, so its place is worked out from the font.

/** @import { OwnText } from "./text.js" */
import { alignment, contentBox } from "./pseudo.js";
import { textSize } from "./text.js";

const TEXT_INPUTS = /^(text|search|email|url|tel|number|submit|button|reset)$/;

/**
 * A field's value. Passwords are not read.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {DOMRect} box
 * @returns {OwnText | undefined}
 */
export function readFieldText(field, box) {
  const isSelect = field instanceof HTMLSelectElement;
  if (isSelect ? field.multiple || field.size > 1 : !TEXT_INPUTS.test(field.type) || holdsPassword(field))
    return undefined;
  const text = (isSelect ? (field.selectedOptions[0]?.label ?? "") : field.value).trim();
  return text ? { text, rects: [lineInField(field, box, text, getComputedStyle(field))] } : undefined;
}

/**
 * The placeholder that an empty field shows, if it is on one line.
 * @param {Element} field
 * @param {DOMRect} box
 */
export function readPlaceholder(field, box) {
  const text = field.getAttribute("placeholder")?.trim();
  if (!text || text.includes("\n") || !field.matches(":placeholder-shown")) return undefined;
  const css = getComputedStyle(field, "::placeholder");
  const line = lineInField(field, box, text, css);
  const wraps = field instanceof HTMLTextAreaElement && line.width > contentBox(box, getComputedStyle(field)).width;
  return wraps || css.visibility !== "visible" ? undefined : { text, css, line };
}

/**
 * @param {Element} field
 * @param {DOMRect} box
 * @param {string} text
 * @param {CSSStyleDeclaration} font
 */
function lineInField(field, box, text, font) {
  const css = getComputedStyle(field);
  const room = contentBox(box, css);
  const { width, height } = textSize(text, font);
  const spare = room.width - width;
  // Text that does not fit begins at the starting side, however it is aligned.
  const shift = spare * (spare > 0 ? alignment(css) : Number(css.direction === "rtl"));
  const lineHeight = field instanceof HTMLTextAreaElement ? parseFloat(css.lineHeight) || height : room.height;
  return new DOMRect(room.x + (parseFloat(css.textIndent) || 0) + shift, room.y + (lineHeight - height) / 2, width, height);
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
