// Runs axe-core, which the driver has loaded into this frame.

/** @import { Violation } from '../types.js' */
import { indexOf, latest, walked } from "./layout.js";
import { shorten } from "./semantics.js";

/** Attributes whose values differ from load to load, or with the viewport, and mean nothing to axe-core. */
const VOLATILE = /^(style|class|id|for|value|href|src|srcset|action|nonce|width|height|data-.*)$/;
const REFERENCES = /^aria-(labelledby|describedby|controls|owns|activedescendant)$/;
const AXE_TAGS = /^(img|svg|ul|ol|dl|li|dt|dd|table|iframe|object|video|audio|area)$/;
const AXE_ATTRIBUTES = /^(role|aria-.*|tabindex|lang)$/;

/**
 * A key for each element that holds what axe-core's rules look at: its attributes, its labels, what is around it and
 * what shows within it. `subjects` are the elements that any rule applies to.
 */
export function axeKeys() {
  /** @type {number[]} */
  const subjects = [];
  const own = latest.elements.map(({ tag, text, style, rect, content, control }, index) => {
    const element = walked[index];
    const names = element.getAttributeNames();
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const attributes = names.map((name) => {
      const value = element.getAttribute(name) ?? "";
      if (REFERENCES.test(name)) return name + value.split(" ").map((id) => root.getElementById(id)?.checkVisibility());
      if (name === "aria-label" || name === "title") return name + Boolean(value.trim());
      return VOLATILE.test(name) ? name : name + value;
    });
    const field = /** @type {HTMLInputElement} */ (element);
    // On a form, `labels` would be its field of that name.
    const labels = field.labels instanceof NodeList && tag !== "form" ? [...field.labels].map((label) => label.checkVisibility()) : [];
    const { invisible, overflow_x: across, overflow_y: down, color } = latest.styles[style];
    const scrolls =
      content && ((across === "scroll" && content[2] > rect[2] + 1) || (down === "scroll" && content[3] > rect[3] + 1));
    if (control || scrolls || AXE_TAGS.test(tag) || names.some((name) => AXE_ATTRIBUTES.test(name)))
      subjects.push(index);
    return digest([tag, Boolean(text), invisible, scrolls, tag === "a" && color, labels, attributes].join());
  });
  const around = [...own];
  for (const [index, { parent }] of latest.elements.entries()) {
    if (parent) around[index] = digest(around[parent] + own[index]);
  }
  // What is within an element matters to the rules only as a name for it, or as something to focus.
  const within = latest.elements.map(({ text, control, attributes, style }) =>
    latest.styles[style].invisible
      ? 0
      : (text || attributes?.alt || attributes?.["aria-label"] ? 1 : 0) | (control ? 2 : 0),
  );
  for (const [index, { parent }] of [...latest.elements.entries()].reverse()) {
    if (parent) within[parent] |= within[index];
  }
  const page = [location.href, document.title, own[0]].join();
  return { page, keys: own.map((_, index) => (index ? `${around[index]} ${within[index]}` : page)), subjects };
}

/**
 * FNV-1a twice over; `crypto.subtle` is not there on plain http.
 * @param {string} text
 */
function digest(text) {
  let [low, high] = [0x811c9dc5, 0x050c5d1f];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ low, 0x01000193);
  }
  return (low >>> 0).toString(36) + (high >>> 0).toString(36);
}

/**
 * @param {import('axe-core').RunOptions} options
 * @param {number[] | null} only The elements to look at, if not the whole page.
 * @returns {Promise<Violation[]>}
 */
export async function runAxe(options, only) {
  /** @type {typeof import('axe-core')} */
  const axe = Reflect.get(globalThis, Symbol.for("sightline.axe"));
  const { violations } = await axe.run(only ? only.map((index) => walked[index]) : document, options);
  return violations.flatMap(({ id, help, helpUrl, nodes }) =>
    nodes.map(({ impact, element, any, all, none }) => ({
      rule: id,
      impact: impact ?? "minor",
      help,
      url: helpUrl.replace(/\?.*/, ""),
      element: (element && indexOf(element)) ?? 0,
      summary: shorten([...all, ...none, ...any][0]?.message ?? "", 300),
    })),
  );
}
