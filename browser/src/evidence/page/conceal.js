// Keeps what is under a mask out of the accessibility tree.

import { shadowOf } from "./watch.js";

/** The attributes that were replaced, with their values. @type {[Element, string, string | null][]} */
let concealed = [];

/**
 * An element and all that is in it, in shadow roots too.
 * @param {Element} element
 * @returns {Element[]}
 */
export function withContents(element) {
  return [element, ...[...element.children, ...(shadowOf(element)?.children ?? [])].flatMap(withContents)];
}

/**
 * Takes these elements out of the tree, and puts back those of the call before. A label that is hidden still names its
 * field, so it is given another name.
 * @param {Iterable<Element>} elements
 */
export function conceal(elements) {
  /** @type {(element: Element, name: string, value: string | null) => void} */
  const set = (element, name, value) => (value === null ? element.removeAttribute(name) : element.setAttribute(name, value));
  /** @type {typeof set} */
  const replace = (element, name, value) => {
    concealed.push([element, name, element.getAttribute(name)]);
    set(element, name, value);
  };
  window.__sightline.watched.quietly(() => {
    for (const before of concealed.reverse()) set(...before);
    concealed = [];
    for (const mask of elements) {
      replace(mask, "aria-hidden", "true");
      for (const named of withContents(mask).filter((one) => one === mask || one.id || one.matches("label, legend, caption"))) replace(named, "aria-label", "•••");
    }
  });
}
