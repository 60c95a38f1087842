/** @import { Watched } from "./index.js" */

/**
 * Tells a page's content from the frame that a site puts around every page, and from what lies over it.
 * @param {Watched} watched
 */
export function findingRegions({ all, parentOf }) {
  const MAIN = "main, [role=main]";
  const LANDMARK = "nav, header, footer, aside, [role=navigation], [role=banner], [role=contentinfo], [role=complementary]";
  const FRAME_NAME = /(^|\s)((site|app|main|global|top|side)[-_]?)?(header|footer|nav|navbar|navigation|sidebar|topbar|masthead|menubar)(\s|$)/i;
  const CONSENT = /cookie|consent|gdpr|onetrust/i;

  /** @param {Element} element */
  const nameOf = (element) => `${element.id} ${element.getAttribute("class") ?? ""}`;
  /** @param {Element} element */
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  /** How many windows the element is as large as. @param {Element} element */
  function share(element) {
    const { width, height } = element.getBoundingClientRect();
    return (width * Math.min(height, innerHeight)) / (innerWidth * innerHeight);
  }

  /**
   * A header, a footer or a side menu that is not called one: a strip along an edge of the page, beside something else.
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   * @returns {boolean}
   */
  function isBar(element, style) {
    const { width, height, top, left, right } = element.getBoundingClientRect();
    const [isFirst, isLast] = [!drawn(element, "previousElementSibling"), !drawn(element, "nextElementSibling")];
    const across = width >= innerWidth * 0.9 && height > 0 && height <= innerHeight * 0.25;
    const down = width <= innerWidth * 0.3 && height >= innerHeight * 0.6 && (left <= 1 || right >= innerWidth - 20);
    if (isFirst === isLast || !(across || down) || element.matches("p, ul, ol, table, form, h1, h2, h3")) return false;
    const hasMenu = element.querySelectorAll("a[href]").length >= 2;
    if (down || isFirst) return hasMenu && (down || top + scrollY <= 32);
    const endsPage = element.parentElement?.parentElement === document.body || element.parentElement === document.body;
    const first = element.parentElement?.firstElementChild;
    return endsPage && (hasMenu || style.backgroundColor !== "rgba(0, 0, 0, 0)" || /©|\b(19|20)\d\d\b/.test(element.textContent ?? "")) && Boolean(first && first !== element.previousElementSibling && isBar(first, getComputedStyle(first)));
  }

  /**
   * A header with the page's headline that also holds its form or, where there is no `main`, its text.
   * @param {Element} element
   */
  function isHeadOfContent(element) {
    if (!element.querySelector("h1")) return false;
    const hasForm = element.querySelector("input:not([type=search], [type=hidden], [name=q])") !== null && !element.querySelector("nav");
    return hasForm || (element.querySelector("h1 ~ p") !== null && !document.querySelector(MAIN));
  }

  /**
   * The nearest sibling in one direction that is drawn.
   * @param {Element} element
   * @param {"previousElementSibling" | "nextElementSibling"} direction
   */
  function drawn(element, direction) {
    let sibling = element[direction];
    while (sibling && !sibling.checkVisibility()) sibling = sibling[direction];
    return sibling;
  }

  return {
    MAIN,
    nameOf,
    isShown,
    share,

    /**
     * What an element outside `main` is, if it is not content. A header that fills the window is content.
     * @param {Element} element
     * @param {CSSStyleDeclaration} style
     */
    partOf(element, style) {
      const floats = style.position === "fixed";
      const named = element.matches(LANDMARK) || FRAME_NAME.test(nameOf(element)) || isBar(element, style);
      if (!(floats || named) || element.querySelector(MAIN)) return undefined;
      if (named && !floats && isHeadOfContent(element)) return undefined;
      if (named && share(element) < 0.5) return "frame";
      return floats && (share(element) < 0.5 || CONSENT.test(nameOf(element))) ? "float" : undefined;
    },

    /** The dialog that keeps a visitor from the page, if there is one. */
    dialog() {
      const declared = all("dialog:modal, [aria-modal=true], [role=alertdialog]").findLast((one) => isShown(one) && share(one) > 0);
      if (declared) return declared;
      const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
      for (let element = middle; element && element !== document.body; element = parentOf(element)) {
        if (getComputedStyle(element).position === "fixed") return element;
      }
      return undefined;
    },
  };
}
