// Walks the rendered tree, through shadow roots and slots, and measures it.

/** @import { Element as Entry, Layout, Rect as Box } from '../types.js' */
import { conceal, withContents } from "./conceal.js";
import { readIconColor, readLabels } from "./drawings.js";
import { holdsPassword, readFieldText, readPlaceholder } from "./fields.js";
import { naturalSize } from "./picture.js";
import { placePseudo, readPseudos } from "./pseudo.js";
import { readSemantics, shorten } from "./semantics.js";
import { readMargin, readStyle } from "./style.js";
import { readSplitWords, readText } from "./text.js";
import { noteUndisplayed } from "./undisplayed.js";
import { shadowOf } from "./watch.js";

/** Elements whose children are not drawn as boxes of the page. */
const LEAVES = new Set([
  "svg",
  "select",
  "textarea",
  "video",
  "audio",
  "canvas",
  "iframe",
  "object",
  "math",
  "img",
  "input",
]);
const MAX_TEXT = 2000;

/** The elements of the latest layout, by index; a pseudo-element stands as its host. @type {Element[]} */
export let walked = [];

/** @type {Set<Element>} */
let masks = new Set();

/** @param {Element[]} elements */
export function setMasks(elements) {
  masks = new Set(elements);
}

/**
 * @param {Element} element
 * @returns {number | undefined} Its index in the latest layout, or that of its nearest ancestor there.
 */
export function indexOf(element) {
  const index = walked.indexOf(element);
  return index >= 0 ? index : element.parentElement ? indexOf(element.parentElement) : undefined;
}

/** @param {boolean} hidden Whether the masked elements are to be out of the accessibility tree. */
export function concealMasks(hidden) {
  conceal(hidden ? masks : []);
}

/** Text that must not be stored: passwords, and what is under a mask. */
export function secrets() {
  const passwords = walked.filter(holdsPassword).map((field) => /** @type {HTMLInputElement} */ (field).value);
  const hidden = [...masks].flatMap(withContents);
  const texts = hidden.flatMap((element) => [
    element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element.value : "",
    ...[...element.childNodes, ...(shadowOf(element)?.childNodes ?? [])].map((node) => (node instanceof Text ? node.data : "")),
    ...["href", "alt", "title", "placeholder", "aria-label"].map((name) => element.getAttribute(name) ?? ""),
  ]);
  return [...passwords, ...texts.filter((text) => text.trim().length > 3)]
    .map((text) => text.replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

/** @param {Element} element */
function readFacts(element) {
  const css = getComputedStyle(element);
  if (css.display === "none" || element.localName === "sightline-mask") return null;
  const style = readStyle(css);
  style.margin = readMargin(element, css);
  // A frame's computed overflow is always `clip`, and says nothing of the page in it.
  if (element.matches("iframe:not([scrolling=no])")) style.overflow_x = style.overflow_y = "scroll";
  const skipsContent = css.contentVisibility === "hidden";
  const pseudos = LEAVES.has(element.localName) ? [] : readPseudos(element);
  return {
    css,
    style,
    key: JSON.stringify(style),
    skipsContent,
    pseudos,
    iconColor: readIconColor(element, css, pseudos),
    semantics: readSemantics(element),
  };
}

/** @typedef {Map<Element, ReturnType<typeof readFacts>>} FactCache */

/**
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
function renderedChildren(element) {
  if (LEAVES.has(element.localName)) return [];
  if (element instanceof HTMLDetailsElement && !element.open) return element.querySelectorAll(":scope > summary");
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : (shadowOf(element) ?? element).childNodes;
}

/**
 * All that can be scrolled to in a box. It grows to the left or upwards where the content begins at the other side.
 * @param {Element} element
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} css
 */
function scrollExtent({ scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight }, box, css) {
  const flow = css.display.endsWith("flex") ? css.flexDirection : "";
  const fromRight = (css.direction === "rtl") !== (flow === "row-reverse") || css.writingMode === "vertical-rl";
  return {
    x: box.x - scrollLeft - (fromRight ? scrollWidth - clientWidth : 0),
    y: box.y - scrollTop - (flow === "column-reverse" ? scrollHeight - clientHeight : 0),
    width: scrollWidth,
    height: scrollHeight,
  };
}

/** Numbers that stay with an element from one layout to the next. @type {WeakMap<Element, number>} */
const nodeNumbers = new WeakMap();
let nodeCount = 0;

/** @param {Element} element */
function nodeNumber(element) {
  // Each element reserves two more numbers, for its pseudo-elements. A field's placeholder has the second.
  if (!nodeNumbers.has(element)) nodeNumbers.set(element, (nodeCount += 3));
  return /** @type {number} */ (nodeNumbers.get(element));
}

/**
 * @param {{x: number, y: number, limit: number, numbered?: boolean, height?: number}} options Boxes are given from the point x, y
 *   of the document. With a height, what lies wholly above that point, or further below it than that, is left out.
 * @param {FactCache} cache Styles that are known not to have changed.
 * @returns {Layout}
 */
export function readLayout({ x, y, limit, numbered, height }, cache = new Map()) {
  const [dx, dy] = [scrollX - x, scrollY - y];
  const round = (/** @type {number} */ length) => Math.round(length * 10) / 10;
  /** @type {(rect: {x: number, y: number, width: number, height: number}) => Box} */
  const toBox = (rect) => [round(rect.x + dx), round(rect.y + dy), round(rect.width), round(rect.height)];
  const scroller = document.scrollingElement ?? document.documentElement;
  /** @type {Layout} */
  const layout = {
    elements: [],
    styles: [],
    viewport: toBox({ x: 0, y: 0, width: scroller.clientWidth, height: innerHeight }),
    document: [-x, -y, scroller.scrollWidth, scroller.scrollHeight],
    truncated: false,
  };
  /** @type {Map<string, number>} */
  const styleNumbers = new Map();
  /** @type {(style: Layout['styles'][number], key: string) => number} */
  const intern = (style, key) => {
    if (!styleNumbers.has(key)) styleNumbers.set(key, layout.styles.push(style) - 1);
    return /** @type {number} */ (styleNumbers.get(key));
  };

  /** A box with no height may hold floats. The body's content often runs past its box. @type {(element: Element, height: number) => boolean} */
  const isBeyond = (element, height) => {
    const { top, bottom } = element.getBoundingClientRect();
    const end = Math.max(bottom, top + element.scrollHeight);
    return bottom > top && (end + dy < 0 || top + dy > height);
  };

  /** @type {(element: Element, parent: number | undefined, masked: boolean, holder: Element | undefined, nth: number) => void} */
  const visit = (element, parent, masked, holder, nth) => {
    if (height !== undefined && isBeyond(element, height)) return;
    if (!cache.has(element)) cache.set(element, readFacts(element));
    const facts = cache.get(element);
    if (!facts || element.localName === "br") return;
    if (layout.elements.length >= limit) return void (layout.truncated = true);
    const { style, pseudos } = facts;
    const box = element.getBoundingClientRect();
    masked ||= masks.has(element);
    if (style.position || style.holds_fixed) holder = element;
    /** @type {Entry} */
    const entry = {
      parent,
      tag: element.localName,
      nth,
      rect: toBox(box),
      style: intern(style, facts.key),
      ...facts.semantics,
    };
    const index = layout.elements.push(entry) - 1;
    walked.push(element);
    if (numbered) entry.node = nodeNumber(element);
    if (masked)
      Object.assign(entry, { masked, attributes: { id: entry.attributes?.id, class: entry.attributes?.class } });
    if (shadowOf(element)) entry.shadow = true;
    if (pseudos.some(({ css }) => !/absolute|fixed/.test(css.position))) entry.adorned = true;
    entry.natural_size = naturalSize(element);
    if (style.overflow_x || style.overflow_y) entry.content = toBox(scrollExtent(element, box, facts.css));
    if (!masked) entry.icon_color = facts.iconColor;
    if (pseudos.length && !masked) entry.icon = shorten(pseudos.map(({ text }) => text).join(""), 40) || undefined;

    /** @type {Text[]} */
    const texts = [];
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const child of facts.skipsContent ? [] : renderedChildren(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) {
        const nth = (counts.get(child.nodeName) ?? 0) + 1;
        counts.set(child.nodeName, nth);
        visit(/** @type {Element} */ (child), index, masked, holder, nth);
        if (!masked && cache.get(/** @type {Element} */ (child)) === null) noteUndisplayed(entry, /** @type {Element} */ (child));
      } else if (child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim()) {
        texts.push(/** @type {Text} */ (child));
      }
    }
    const isField = element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
    const own =
      masked || style.invisible
        ? undefined
        : isField
          ? readFieldText(element, box)
          : texts.length
            ? readText(texts)
            : undefined;
    if (own?.rects.length) Object.assign(entry, { text: shorten(own.text, MAX_TEXT), lines: own.rects.map(toBox) });

    const splits = own && own.rects.length > 1 ? readSplitWords(texts, facts.css) : [];
    if (splits.length) entry.split_words = splits;

    /** Adds what has no box of its own in the tree. @type {(tag: string, style: Layout['styles'][number], box: DOMRect, text: string, lines: DOMRect[], source?: Element) => void} */
    const addPart = (tag, style, box, text, lines, source = element) => {
      const node = entry.node && (source === element ? entry.node + (tag === "::before" ? 1 : 2) : nodeNumber(source));
      const words = lines.length && !masked ? { text: shorten(text, MAX_TEXT), lines: lines.map(toBox) } : {};
      layout.elements.push({ parent: index, node, tag, rect: toBox(box), style: intern(style, JSON.stringify(style)), ...words });
      walked.push(source);
    };
    for (const pseudo of pseudos) {
      const place = pseudo.style && placePseudo(element, pseudo, holder);
      if (place && pseudo.style) addPart(pseudo.tag, pseudo.style, place.box, pseudo.text, place.line ? [place.line] : []);
    }
    if (masked || style.invisible) return;
    const hint = readPlaceholder(element, box);
    if (hint) {
      const { color, transparency, font_size, font_weight, font_family } = readStyle(hint.css);
      addPart("::placeholder", { display: "inline", color, transparency, font_size, font_weight, font_family }, hint.line, hint.text, [hint.line]);
    }
    for (const { label, text, rects, style } of element instanceof SVGSVGElement ? readLabels(element, masks) : []) {
      if (layout.elements.length < limit) addPart(label.localName, style, label.getBoundingClientRect(), text, rects, label);
    }
  };
  walked = [];
  if (document.documentElement) visit(document.documentElement, undefined, false, undefined, 1);
  return (latest = layout);
}

/** @type {Layout} */
export let latest;
