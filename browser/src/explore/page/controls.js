/** @import { Helpers } from "../../inpage/index.js" */
/** @import { Sight } from "./index.js" */

/**
 * What an element does when it is used, and what it is called.
 * @param {Helpers} helpers
 * @param {Sight} sight
 */
export function knowingControls({ watched: { isMasked, parentOf } }, { isRendered, lineage }) {
  const NATIVE = "a[href], button, input, select, textarea, summary";
  const ROLES = ["button", "link", "checkbox", "radio", "switch", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "combobox", "slider"].map((role) => `[role=${role}]`).join();
  /** Classes that say what state an element is in, and not what it is. */
  const STATE = /active|selected|current|open|show|collapsed|first|last|odd|even|focus|hover/i;
  /** @type {WeakSet<EventTarget>} */
  const listening = new WeakSet();
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(add, target, args) {
      if (args[0] === "click" && target instanceof Element) listening.add(target);
      return Reflect.apply(add, target, args);
    },
  });

  /** @type {(element: Element | undefined) => boolean} */
  const hasHand = (element) => element !== undefined && getComputedStyle(element).cursor === "pointer";
  /** @type {(element: Element | undefined) => string} */
  const classesOf = (element) => [...(element?.classList ?? [])].filter((name) => !STATE.test(name)).join(".").replace(/\d+/g, "");

  /**
   * The words that show in it, less those that are masked.
   * @param {Node} node
   * @returns {string}
   */
  function textOf(node) {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
    const { display, fontFamily } = getComputedStyle(node);
    // An icon font draws a word such as `arrow_right` as a picture.
    if (isMasked(node) || !(isRendered(node) || display === "contents") || /^[^,]*(icons|symbols)/i.test(fontFamily)) return "";
    return ` ${[...(node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes)].map(textOf).join("")} `;
  }

  /** @param {Element} element */
  function labelOf(element) {
    const parts = [element, ...element.querySelectorAll("*")].slice(0, 20).filter((one) => one === element || isRendered(one));
    // An attribute may repeat what a mask hides.
    const named = (/** @type {string} */ name) => (parts.some(isMasked) ? [] : parts.map((one) => one.getAttribute(name)));
    const [own, ...inner] = named("aria-label");
    const value = element.matches("input[type=button]") ? element.getAttribute("value") : null;
    const labels = [own, textOf(element), value, ...inner, ...named("title"), ...named("alt"), element.querySelector("svg title")?.textContent];
    return labels.find((label) => /\p{L}/u.test(label ?? ""))?.replace(/\p{Co}/gu, "").replace(/\s+/g, " ").trim().slice(0, 2000) ?? "";
  }

  return {
    NATIVE,
    ROLES,
    textOf,
    labelOf,
    hasHand,
    /** @param {Element} element */
    isControl: (element) => element.matches(`${NATIVE}, ${ROLES}`),
    /** @param {Element} element */
    isDisabled: (element) => lineage(element).some((one) => one.matches(":disabled, [aria-disabled=true], [inert]")),
    /** Whether it has a listener of its own, and shows that it is there to be clicked. @param {Element} element */
    isClickable: (element) => element.hasAttribute("onclick") || (hasHand(element) && (listening.has(element) || Boolean(Reflect.get(element, "onclick")))),
    /** Whether Tab should stop at it. @param {HTMLElement} element */
    isTabbable: (element) => (element.tabIndex >= 0 || element.isContentEditable) && !element.matches(":disabled, a:not([href], [tabindex])") && element.checkVisibility({ visibilityProperty: true }),
    /** What it shares with the others of its kind. @param {Element} element */
    lookOf: (element) => [element.localName, element.role, Reflect.get(element, "type"), classesOf(element), parentOf(element)?.localName].join(" "),
    /** The address of the link that it is in, unless that stays on the page. @param {Element} element */
    linkOf(element) {
      const link = lineage(element).find((one) => one instanceof HTMLAnchorElement);
      return link && /^https?:/.test(link.href) && !/^#(?![/!].)|^$/.test(link.getAttribute("href") ?? "") ? link.href : "";
    },
  };
}
