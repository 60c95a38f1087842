// Where boxes press on each other at the current width. The sweep follows these to choose the widths worth a
// picture; most are harmless, and which of them are defects is for the inspector to say.

/** @import { Tolerances } from '../../protocol.js' */
/** @import { Layout, Rect as Box, SymptomKind } from '../types.js' */
import { readLayout } from "./layout.js";

/** @typedef {{key: string, amount: number, top: number, bottom: number}} Measured A symptom at one width. */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */
/** @typedef {Edges & {index: number, content: boolean, line: boolean}} Mark */
/** @typedef {{clip: Edges, frame?: Edges, cutter?: Edges, scrolled: boolean}} Bounds What an element hands down to its children. */
/** @typedef {(kind: SymptomKind, indexes: number[], amount: number, at: Edges) => void} Note */

const PICTURES = /^(img|svg|video|canvas|iframe|input|select|textarea|button)$/;
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @type {{key: string, facts: import('./layout.js').FactCache, observer?: MutationObserver}} */
const sweepCache = { key: "", facts: new Map() };

/** @type {(box: Box) => Edges} */
const edgesOf = ([x, y, width, height]) => ({ left: x, top: y, right: x + width, bottom: y + height });

/** @type {(a: Edges, b: Edges) => Edges} */
const shared = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(edges: Edges) => number} */
const thickness = (edges) => Math.min(edges.right - edges.left, edges.bottom - edges.top);

/**
 * @param {string} key Styles are read again when this changes, or the DOM does.
 * @param {number} limit
 * @param {Tolerances} tolerances
 * @returns {Measured[]}
 */
export function measureSymptoms(key, limit, tolerances) {
  sweepCache.observer ??= new MutationObserver(() => sweepCache.facts.clear());
  sweepCache.observer.observe(document, { subtree: true, childList: true, attributes: true });
  if (key !== sweepCache.key) sweepCache.facts.clear();
  sweepCache.key = key;
  const layout = readLayout({ x: 0, y: 0, limit, numbered: true }, sweepCache.facts);

  /** @type {Map<string, Measured>} */
  const symptoms = new Map();
  /** @type {Note} */
  const note = (kind, indexes, amount, { top, bottom }) => {
    const key = [kind, ...indexes.sort((a, b) => a - b).map((index) => layout.elements[index].node)].join(" ");
    if (amount > (symptoms.get(key)?.amount ?? tolerances.slack)) symptoms.set(key, { key, amount, top, bottom });
  };
  noteOverlaps(layout, noteEscapes(layout, note, tolerances), note);
  noteWraps(layout, note, tolerances);
  return [...symptoms.values()];
}

/**
 * Notes what leaves the viewport or a box that is painted or clips.
 * @param {Layout} layout
 * @param {Note} note
 * @param {Tolerances} tolerances
 * @returns {Mark[]} The text and boxes that show.
 */
function noteEscapes({ elements, styles, viewport, document: page }, note, { slack }) {
  /** @type {Mark[]} */
  const marks = [];
  /** @type {(Bounds | undefined)[]} */
  const inherited = [];
  for (const [index, { parent, tag, rect, lines, control, ...entry }] of elements.entries()) {
    const style = styles[entry.style];
    const above = parent === undefined ? { clip: EVERYWHERE, scrolled: false } : inherited[parent];
    if (!above || style.erased || style.transparency === 1) continue;
    const box = edgesOf(rect);
    const isPage = tag === "html" || tag === "body";
    const painted =
      !isPage && !style.invisible && Boolean(style.background || style.background_image || style.border?.some(Boolean));
    /** @type {Bounds} */
    const own = { ...above, frame: painted && style.display !== "inline" ? box : above.frame };
    if (!isPage && (style.overflow_x || style.overflow_y) && style.display !== "inline") {
      own.clip = shared(above.clip, box);
      own.cutter = style.overflow_x === "scroll" || style.ellipsis || style.line_clamp ? undefined : box;
      own.scrolled ||= style.overflow_x === "scroll";
      own.frame = undefined;
    }
    inherited[index] = own;

    /** @type {(edges: Edges, content: boolean, within: Bounds) => void} */
    const mark = (edges, content, { clip, frame, cutter, scrolled }) => {
      const shown = shared(edges, clip);
      const isShutOut = cutter && content && edges.top >= cutter.bottom && edges.top < cutter.bottom + 100;
      if (isShutOut && thickness(cutter) > 8) note("cut", [index], edges.bottom - cutter.bottom, cutter);
      const isCutAway = clip.right >= viewport[2] - slack && edges.left >= clip.right && shown.bottom > shown.top;
      if (isCutAway && content && !scrolled) note("beyond", [index], edges.right - viewport[2], edges);
      if (!(thickness(shown) > slack) || shown.right <= 0 || shown.bottom <= 0) return;
      const past = (/** @type {Edges} */ to) =>
        Math.max(to.left - edges.left, edges.right - to.right, to.top - edges.top, edges.bottom - to.bottom);
      marks.push({ ...shown, index, content, line: edges !== box });
      if (frame) note("outside", [index], past(frame), shown);
      if (cutter && content) note("cut", [index], past(cutter), shown);
      if (content && !scrolled) note("beyond", [index], Math.max(edges.right - viewport[2], -edges.left), shown);
    };
    const isContent = !style.invisible && (PICTURES.test(tag) || Boolean(control && style.display !== "inline"));
    if (painted || isContent) mark(box, isContent, above);
    for (const [x, y, width, height] of lines ?? []) {
      const ink = Math.min(height, style.font_size * 0.8);
      mark(edgesOf([x, y + (height - ink) / 2, width, ink]), true, own);
    }
  }
  note("scrolls", [], page[2] - viewport[2], marks.find(({ right }) => right >= page[2] - 1) ?? edgesOf(viewport));
  return marks;
}

/**
 * @param {Layout} layout
 * @param {Mark[]} marks
 * @param {Note} note
 */
function noteOverlaps({ elements }, marks, note) {
  /** @type {(outer: number, inner: number | undefined) => boolean} */
  const holds = (outer, inner) => {
    while (inner !== undefined && inner > outer) inner = elements[inner].parent;
    return inner === outer;
  };
  marks.sort((a, b) => a.top - b.top);
  for (const [at, a] of marks.entries()) {
    for (let next = at + 1; next < marks.length && marks[next].top < a.bottom; next++) {
      const b = marks[next];
      if ((!a.content && !b.content) || b.left >= a.right || b.right <= a.left) continue;
      const [first, second] = a.index < b.index ? [a.index, b.index] : [b.index, a.index];
      if (first === second ? a.line && b.line : !holds(first, second))
        note("overlap", [first, second], thickness(shared(a, b)), shared(a, b));
    }
  }
}

/**
 * Notes a last child that is alone below a row of its siblings.
 * @param {Layout} layout
 * @param {Note} note
 * @param {Tolerances} tolerances
 */
function noteWraps({ elements, styles }, note, { slack, maxItemHeight }) {
  /** @type {Map<number | undefined, number[]>} */
  const families = new Map();
  for (const [index, { parent, rect, style }] of elements.entries()) {
    const { position, invisible } = styles[style];
    if (rect[2] <= 1 || rect[3] <= 1 || invisible || position === "absolute" || position === "fixed") continue;
    if (!families.get(parent)?.push(index)) families.set(parent, [index]);
  }
  for (const family of families.values()) {
    if (family.length < 3) continue;
    const row = family.slice(0, -1).map((index) => edgesOf(elements[index].rect));
    const last = family[row.length];
    const alone = edgesOf(elements[last].rect);
    const band = row.reduce(shared);
    const sideBySide = row.every((item, at) => at === 0 || thickness(shared(item, row[at - 1])) < 2 * slack);
    const isItem = alone.bottom - alone.top <= maxItemHeight;
    if (sideBySide && isItem && band.bottom > band.top && alone.top >= band.bottom - slack)
      note("wrapped", [last], 2 * slack, { ...alone, top: band.top });
  }
}

/** Lets the page's resize handlers run, and ends the transitions that a new width began. */
export async function settle() {
  await new Promise((resolve) => requestAnimationFrame(resolve));
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) animation.finish();
  }
}
