/** @import { Timers, Watched } from "./index.js" */

/**
 * Scrolls whatever the user would scroll: the document or, in an application whose body is fixed, its main pane.
 * @param {Watched} watched
 * @param {Timers} timers
 * @param {ReturnType<typeof import("./rows.js").keepingRows>} rows
 */
export function scrolling({ all, parentOf }, timers, rows) {
  /** @type {Set<Element>} */
  const observed = new Set();
  /** What lay out of sight when a tour began. Once revealed, it is not told that it has left the window. */
  let revealed = new WeakSet();
  let listens = false;
  /** @type {(() => void)[]} */
  let undo = [];
  /** @type {HTMLElement | undefined} */
  let unrolled;

  window.IntersectionObserver = class extends IntersectionObserver {
    /**
     * @param {IntersectionObserverCallback} callback
     * @param {IntersectionObserverInit} [options]
     */
    constructor(callback, options) {
      super(function (entries, observer) {
        const told = entries.filter((entry) => entry.isIntersecting || !revealed.has(entry.target));
        if (told.length) callback.call(observer, told, observer);
      }, options);
    }

    /** @param {Element} target */
    observe(target) {
      observed.add(target);
      super.observe(target);
    }
  };
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(add, target, args) {
      listens ||= args[0] === "scroll";
      return Reflect.apply(add, target, args);
    },
  });

  const root = () => document.scrollingElement ?? document.documentElement;
  /** @param {Element} element */
  const inside = (element) => (element instanceof HTMLIFrameElement && element.contentDocument?.scrollingElement) || element;
  /** @param {Element} element */
  const range = (element) => inside(element).scrollHeight - inside(element).clientHeight;

  /** The main pane, unless the document itself scrolls by more than a stray margin. */
  function pane() {
    if (range(root()) > 40) return undefined;
    const area = (/** @type {Element} */ element) => element.clientWidth * element.clientHeight;
    const panes = all("*").filter((element) => {
      if (element === root() || element === document.documentElement || element.matches("textarea, select")) return false;
      if (element.clientHeight < innerHeight / 2 || element.clientWidth < innerWidth * 0.4 || range(element) <= 1) return false;
      const scrolls = inside(element) !== element || /auto|scroll/.test(getComputedStyle(element).overflowY);
      const { left, right } = element.getBoundingClientRect();
      return scrolls && right > 0 && left < innerWidth && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    });
    return panes.sort((a, b) => area(b) - area(a))[0];
  }

  const scroller = () => inside(pane() ?? root());

  /**
   * @param {HTMLElement} element
   * @param {Record<string, string>} properties
   */
  function restyle({ style }, properties) {
    for (const [name, value] of Object.entries(properties)) {
      const [before, priority] = [style.getPropertyValue(name), style.getPropertyPriority(name)];
      undo.push(() => style.setProperty(name, before, priority));
      style.setProperty(name, value, "important");
    }
  }

  return {
    /** @param {number | string} position Pixels, or a share such as `50%`. */
    to(position) {
      const element = scroller();
      const top = typeof position === "number" ? position : Math.round((range(element) * parseFloat(position)) / 100);
      element.scrollTo({ top, behavior: "instant" });
    },

    /** How far the page scrolls, and whether it could notice. */
    extent() {
      const element = scroller();
      const frames = document.querySelector("iframe") !== null;
      return { top: element.scrollTop, end: range(element), reacts: listens || frames || observed.size > 0 || Boolean(window.onscroll ?? document.onscroll ?? /** @type {HTMLElement} */ (element).onscroll) };
    },

    /**
     * Scrolls down to `end` a window at a time, as a reader would, so that lazy content appears.
     * @param {number} end
     */
    async tour(end) {
      const element = scroller();
      for (const target of observed) if (target.getBoundingClientRect().top >= innerHeight) revealed.add(target);
      rows.watch(element);
      for (let top = element.scrollTop; top < end; ) {
        top = Math.min(end, top + Math.max(100, element.clientHeight * 0.9));
        element.scrollTo({ top, behavior: "instant" });
        await timers.frame();
        // A framework may draw its rows in the frame after the scroll.
        if (rows.hasStirred()) await timers.frame();
        rows.keep();
      }
    },

    /** Makes a full-page shot show what is fixed to the window, and the rows of virtual lists, as a reader finds them. */
    complete() {
      const copies = rows.putBack();
      undo.push(() => copies.forEach((copy) => copy.remove()));
      const below = root().scrollHeight - innerHeight;
      for (const element of all("*")) {
        if (element.offsetParent !== null || !element.offsetHeight || getComputedStyle(element).position !== "fixed") continue;
        const { top, bottom, width, height } = element.getBoundingClientRect();
        const isBackdrop = top <= 0 && bottom >= innerHeight && width >= root().clientWidth && /^rgba\(.*, 0\.\d+\)$|\/ 0\.\d+\)$/.test(getComputedStyle(element).backgroundColor);
        // A border lengthens it without moving the dialog that it holds.
        if (isBackdrop && below > 0) restyle(element, { "box-sizing": "border-box", height: `${height + below}px`, "max-height": "none", "border-bottom": `${below}px solid transparent`, transition: "none" });
        // What waits below the window can never be scrolled to, yet would be painted across the page.
        else if (top >= innerHeight) restyle(element, { "clip-path": "inset(50%)" });
        else if (below > 0 && [...element.children].some((child) => child.getBoundingClientRect().top >= innerHeight - 1) && getComputedStyle(element).overflowY === "visible") {
          restyle(element, { "clip-path": `inset(-100vh -100vw ${bottom - innerHeight}px)` });
        }
      }
    },

    /** Grows the main pane, and all that holds it, to the length of its content. Says whether it had to. */
    unroll() {
      const main = (unrolled ??= pane());
      // A list may have drawn more rows, or a section have come, once the pane was long enough.
      const growth = main ? range(main) : 0;
      if (!main || growth <= 1) return false;
      /** @type {[HTMLElement, Record<string, string>][]} */
      const changes = [];
      /** @type {Map<HTMLElement, string>} */
      const sizes = new Map();
      for (const child of /** @type {HTMLCollectionOf<HTMLElement>} */ (main.children)) {
        sizes.set(child, getComputedStyle(child).height);
      }
      for (let element = main; element; element = /** @type {HTMLElement} */ (parentOf(element))) {
        const { height, position } = getComputedStyle(element);
        if (!height.endsWith("px")) continue;
        changes.push([element, { "min-height": `${parseFloat(height) + growth}px`, transition: "none", ...(position === "fixed" && { position: "absolute" }) }]);
      }
      changes.push([document.documentElement, { "min-height": `${root().scrollHeight + growth}px`, "overflow-y": "auto" }]);
      for (const [element, properties] of changes) restyle(element, properties);
      // Children that are sized by the pane, such as sections of height 100%, keep the size that they had.
      const stretched = [...sizes].filter(([child, height]) => getComputedStyle(child).height !== height);
      for (const [child, height] of stretched) restyle(child, { "min-height": height, "max-height": height });
      return true;
    },

    restore() {
      for (const step of undo.reverse()) step();
      [undo, revealed, unrolled] = [[], new WeakSet(), undefined];
    },

    /** The document and the window within it, from the document's top left. Right to left, it extends below zero. */
    measure() {
      const { scrollWidth, scrollHeight } = root();
      const styles = [document.documentElement, document.body ?? document.documentElement].map((element) => getComputedStyle(element));
      const { overflowX } = styles.find(({ overflow }) => overflow !== "visible") ?? styles[0];
      const width = /hidden|clip/.test(overflowX) ? innerWidth : Math.max(scrollWidth, innerWidth);
      const rightToLeft = styles[1].direction === "rtl";
      return {
        document: { x: rightToLeft ? innerWidth - width : 0, y: 0, width, height: Math.max(scrollHeight, innerHeight) },
        window: { x: Math.round(scrollX), y: Math.round(scrollY), width: innerWidth, height: innerHeight },
        left: rightToLeft ? Math.min(0, innerWidth - scrollWidth) : 0,
      };
    },
  };
}
