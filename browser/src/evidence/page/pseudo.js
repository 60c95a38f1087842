// ::before and ::after, which have styles but no node to measure.

import { readStyle } from "./style.js";

/**
 * @typedef {object} Pseudo
 * @property {string} tag
 * @property {string} text
 * @property {CSSStyleDeclaration} css
 * @property {import('../types.js').Style} [style] Only for one that is positioned, since only its place can be known.
 */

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
    const positioned = css.position === "absolute" || css.position === "fixed";
    found.push({
      tag,
      css,
      text: /^"([^"]*)"/.exec(content)?.[1].trim() ?? "",
      style: positioned ? readStyle(css) : undefined,
    });
  }
  return found;
}

/**
 * @param {CSSStyleDeclaration} css Of a positioned pseudo-element.
 * @param {Element | undefined} holder Its containing block, if that is not the page.
 */
export function pseudoBox(css, holder) {
  const sum = (/** @type {string[]} */ ...lengths) => lengths.reduce((total, length) => total + parseFloat(length), 0);
  const page = css.position === "fixed" ? { x: 0, y: 0 } : { x: -scrollX, y: -scrollY };
  const origin = holder?.getBoundingClientRect() ?? page;
  const shift = new DOMMatrix(css.transform);
  const inner = css.boxSizing === "content-box";
  const box = new DOMRect(
    origin.x + (holder ? holder.clientLeft - holder.scrollLeft : 0) + sum(css.left, css.marginLeft) + shift.e,
    origin.y + (holder ? holder.clientTop - holder.scrollTop : 0) + sum(css.top, css.marginTop) + shift.f,
    sum(css.width) + (inner ? sum(css.paddingLeft, css.paddingRight, css.borderLeftWidth, css.borderRightWidth) : 0),
    sum(css.height) + (inner ? sum(css.paddingTop, css.paddingBottom, css.borderTopWidth, css.borderBottomWidth) : 0),
  );
  const scaled =
    Math.abs(shift.a - 1) > 0.01 || Math.abs(shift.d - 1) > 0.01 || css.translate !== "none" || css.scale !== "none";
  return scaled || Number.isNaN(box.x + box.y + box.width + box.height) ? undefined : box;
}
