// ::before and ::after, which have styles but no node to measure.

import { readStyle } from "./style.js";
import { textSize } from "./text.js";

/**
 * @typedef {object} Pseudo
 * @property {string} tag
 * @property {string} text
 * @property {CSSStyleDeclaration} css
 * @property {boolean} hasWords Its content is plain words, as opposed to an icon, a counter or an ornament.
 * @property {import('../types.js').Style} [style] Only for one that is positioned or has words.
 */

/** @param {string[]} lengths */
const sumOf = (...lengths) => lengths.reduce((total, length) => total + parseFloat(length), 0);

/** @param {CSSStyleDeclaration} css */
const isPositioned = (css) => css.position === "absolute" || css.position === "fixed";

/**
 * @param {Element} host
 * @returns {Pseudo[]}
 */
export function readPseudos(host) {
  const found = [];
  for (const tag of ["::before", "::after"]) {
    const css = getComputedStyle(host, tag);
    const { content } = css;
    if (content === "none" || content === "normal" || css.display === "none") continue;
    const text = /^"([^"]*)"/.exec(content)?.[1].trim() ?? "";
    // Icon fonts draw a picture for a single letter, or for a name such as `arrow_back`.
    const hasWords =
      /^"[^"\\]*"( \/ .*)?$/.test(content) && /[\p{L}\d]{2}/u.test(text) && !/icon|symbols|awesome|glyph/i.test(css.fontFamily);
    found.push({ tag, css, text, hasWords, style: isPositioned(css) || hasWords ? readStyle(css) : undefined });
  }
  return found;
}

/**
 * Where a pseudo-element is, and its words if they are on one line. Nothing, if that cannot be worked out.
 * @param {Element} host
 * @param {Pseudo} pseudo
 * @param {Element | undefined} holder The containing block of what is absolute in the host, if that is not the page.
 * @returns {{box: DOMRect, line?: DOMRect} | undefined}
 */
export function placePseudo(host, pseudo, holder) {
  const { css, text, hasWords } = pseudo;
  if (!isPositioned(css)) {
    const line = wordsInFlow(host, pseudo);
    return line && { box: line, line };
  }
  const box = positionedBox(css, css.position === "fixed" ? undefined : holder);
  if (!box || !hasWords || css.visibility !== "visible") return box && { box };
  return { box, line: loneLine(text, css, contentBox(box, css)) };
}

/**
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} css
 */
export function contentBox(box, css) {
  const [top, right, bottom, left] = ["top", "right", "bottom", "left"].map((side) =>
    sumOf(css.getPropertyValue(`padding-${side}`), css.getPropertyValue(`border-${side}-width`)),
  );
  return new DOMRect(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom);
}

/**
 * The place of words that are all that a box holds, if the box is one line high.
 * @param {string} text
 * @param {CSSStyleDeclaration} css
 * @param {DOMRect} room
 */
function loneLine(text, css, room) {
  const { width, height } = textSize(text, css);
  const spare = room.width - width;
  const isOneLine = Math.abs(room.height - (parseFloat(css.lineHeight) || height)) < height / 3;
  const isPlaced = spare < 2 || !/flex|grid/.test(css.display);
  if (!isOneLine || spare < -2 || !isPlaced || parseFloat(css.textIndent)) return undefined;
  return new DOMRect(room.x + spare * alignment(css), room.y + (room.height - height) / 2, width, height);
}

/**
 * The share of a line's spare room that lies to the left of its text.
 * @param {CSSStyleDeclaration} css
 */
export function alignment({ textAlign, direction }) {
  if (textAlign.endsWith("center")) return 0.5;
  return textAlign.endsWith("right") || textAlign === (direction === "rtl" ? "start" : "end") ? 1 : 0;
}

/**
 * Words in the flow are alone in their host, on a line of their own, or beside the host's first or last content.
 * @param {Element} host
 * @param {Pseudo} pseudo
 */
function wordsInFlow(host, { tag, text, css }) {
  const around = getComputedStyle(host);
  const isPlain = css.visibility === "visible" && css.transform === "none" && css.position === "static";
  if (!isPlain || css.direction === "rtl" || /flex|grid/.test(around.display)) return undefined;
  const isBefore = tag === "::before";
  const room = contentBox(host.getBoundingClientRect(), around);
  const { width, height } = textSize(text, css);
  if (css.display === "block") {
    const outer = (/** @type {string} */ side) => parseFloat(css.getPropertyValue(`margin-${side}`));
    const size = borderSize(css);
    // A host that is taller than its content leaves the place of its last line unknown.
    if (!isBefore || around.display !== "block" || outer("top")) return undefined;
    const x = css.cssFloat === "right" ? room.right - outer("right") - size.width : room.x + outer("left");
    return loneLine(text, css, contentBox(new DOMRect(x, room.y, size.width, size.height), css));
  }
  if (css.display !== "inline") return undefined;
  const contents = document.createRange();
  contents.selectNodeContents(host);
  const next = [...contents.getClientRects()].filter((rect) => rect.width > 0).at(isBefore ? 0 : -1);
  const left = sumOf(css.marginLeft, css.borderLeftWidth, css.paddingLeft);
  const right = sumOf(css.marginRight, css.borderRightWidth, css.paddingRight);
  if (!next) {
    const isAlone = getComputedStyle(host, isBefore ? "::after" : "::before").content === "none";
    return isAlone ? loneLine(text, css, new DOMRect(room.x + left, room.y, room.width - left - right, room.height)) : undefined;
  }
  const gap = textSize(isBefore ? / *(?="$)/.exec(css.content)?.[0] ?? "" : /(?<=^") */.exec(css.content)?.[0] ?? "", css).width;
  const x = isBefore ? next.x - right - gap - width : next.right + left + gap;
  const fits = x >= room.x - 1 && x + width <= room.right + 1 && next.height < height * 1.5;
  return fits ? new DOMRect(x, next.bottom - height, width, height) : undefined;
}

/** @param {CSSStyleDeclaration} css */
function borderSize(css) {
  const inner = css.boxSizing === "content-box";
  return {
    width: sumOf(css.width) + (inner ? sumOf(css.paddingLeft, css.paddingRight, css.borderLeftWidth, css.borderRightWidth) : 0),
    height: sumOf(css.height) + (inner ? sumOf(css.paddingTop, css.paddingBottom, css.borderTopWidth, css.borderBottomWidth) : 0),
  };
}

/**
 * @param {CSSStyleDeclaration} css Of a positioned pseudo-element.
 * @param {Element | undefined} holder Its containing block, if that is not the page.
 */
function positionedBox(css, holder) {
  const page = css.position === "fixed" ? { x: 0, y: 0 } : { x: -scrollX, y: -scrollY };
  const origin = holder?.getBoundingClientRect() ?? page;
  const shift = new DOMMatrix(css.transform);
  const { width, height } = borderSize(css);
  const box = new DOMRect(
    origin.x + (holder ? holder.clientLeft - holder.scrollLeft : 0) + sumOf(css.left, css.marginLeft) + shift.e,
    origin.y + (holder ? holder.clientTop - holder.scrollTop : 0) + sumOf(css.top, css.marginTop) + shift.f,
    width,
    height,
  );
  const scaled =
    Math.abs(shift.a - 1) > 0.01 || Math.abs(shift.d - 1) > 0.01 || css.translate !== "none" || css.scale !== "none";
  return scaled || Number.isNaN(box.x + box.y + box.width + box.height) ? undefined : box;
}
