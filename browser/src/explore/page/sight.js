/** @import { Helpers } from "../../inpage/index.js" */

/** @typedef {{left: number, right: number, top: number, bottom: number}} Edges */

/**
 * What of a page can be seen.
 * @param {Helpers} helpers
 */
export function seeing({ watched: { all, parentOf, isMasked }, scroll }) {
  /** A box this thin is text for screen readers, or a rounding error. */
  const SLIVER = 2;
  const NOWHERE = { left: 0, right: 0, top: 0, bottom: 0 };
  /** @type {Element | undefined} */
  let scope;
  /** @type {Map<Element, [number, number]>} */
  let scrolling = new Map();

  /** @type {(a: Edges, b: Edges) => boolean} */
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLIVER && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLIVER;
  const windowEdges = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  /** @param {Element} element */
  const isRendered = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

  /**
   * An element and all that is around it, through shadow roots.
   * @param {Element | undefined} element
   */
  function lineage(element) {
    const found = [];
    for (; element; element = parentOf(element)) found.push(element);
    return found;
  }

  /**
   * Returns a test of whether an element shows, which holds until the page changes.
   * @param {"now" | "by scrolling"} when
   */
  function shows(when) {
    const { x, width } = scroll.measure().document;
    const page = when === "now" ? windowEdges() : { left: x - scrollX, right: x + width - scrollX, top: -scrollY, bottom: Infinity };
    /** @type {Map<Element, Edges>} */
    const known = new Map();

    /** @type {(element: Element) => Edges} */
    function roomFor(element) {
      const { position, clip, clipPath } = getComputedStyle(element);
      if (/^rect\((\dpx,? ?){4}\)$/.test(clip) || /^inset\((50|100)%\)$/.test(clipPath)) return NOWHERE;
      if (position === "fixed") return windowEdges();
      const holds = (/** @type {CSSStyleDeclaration} */ css) => css.position !== "static" || css.transform !== "none";
      const holder = position === "absolute" ? lineage(parentOf(element)).find((up) => holds(getComputedStyle(up))) : parentOf(element);
      if (!holder) return page;
      if (!known.has(holder)) known.set(holder, roomIn(holder));
      return known.get(holder) ?? page;
    }

    /** @type {(element: Element) => Edges} */
    function roomIn(element) {
      const [room, { overflowX, overflowY, display }] = [{ ...roomFor(element) }, getComputedStyle(element)];
      if ((overflowX === "visible" && overflowY === "visible") || element.matches("html, body") || /^(inline|contents)$/.test(display)) return room;
      const box = element.getBoundingClientRect();
      if (overflowX !== "visible" && overflowY !== "visible" && !meet(box, room)) return NOWHERE;
      for (const [overflow, start, end] of /** @type {const} */ ([[overflowX, "left", "right"], [overflowY, "top", "bottom"]])) {
        if (when === "by scrolling" && /auto|scroll/.test(overflow)) [room[start], room[end]] = [-Infinity, Infinity];
        else if (overflow !== "visible") [room[start], room[end]] = [Math.max(room[start], box[start]), Math.min(room[end], box[end])];
      }
      return room;
    }

    return (/** @type {Element} */ element) => isRendered(element) && meet(element.getBoundingClientRect(), roomFor(element));
  }

  const inSight = () => /** @type {HTMLElement[]} */ (all("*").filter(shows("by scrolling")));

  return {
    all,
    meet,
    lineage,
    shows,
    inSight,
    isRendered,
    /** @param {Element} element The only part of the page that the spec asks for. */
    limitTo: (element) => void (scope = element),
    /** @param {Element} element */
    isWanted: (element) => !isMasked(element) && (!scope || lineage(element).includes(scope)),
    /** @type {(element: Element) => number} Its place in the layout that was last read. */
    indexOf: (element) => Reflect.get(window, Symbol.for("sightline")).indexOf(element) ?? 0,
    /** The same text for as long as the page looks the same. */
    appearance() {
      const looks = inSight().filter((element) => !isMasked(element)).map((element) => {
        const [{ x, y, width, height }, { color, backgroundColor }] = [element.getBoundingClientRect(), getComputedStyle(element)];
        return [[x, y, width, height].map(Math.round), color, backgroundColor, Reflect.get(element, "checked"), Reflect.get(element, "value")?.length];
      });
      return String([location.href.replace(/#$/, ""), looks].join("").split("").reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0));
    },
    noteScrolling() {
      scrolling = new Map(all("*").map((element) => [element, [element.scrollLeft, element.scrollTop]]));
    },
    /** Takes the focus away, and scrolls everything back to where it was noted. */
    rewind() {
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      for (const [element, [left, top]] of scrolling) {
        if (element.scrollLeft !== left || element.scrollTop !== top) element.scrollTo({ left, top, behavior: "instant" });
      }
    },
  };
}
