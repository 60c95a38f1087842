/** @import { Watched } from "./index.js" */
/** @typedef {{copy: HTMLElement, text: string, top: number, left: number, width: number, height: number}} Row */

/**
 * A virtual list draws only the rows that are near the window. This keeps a copy of each row as a tour passes it, and
 * puts the copies in their places for a full-page shot.
 * @param {Watched} watched
 */
export function keepingRows({ parentOf, quietly }) {
  /** Fewer things than this that come and go with scrolling are no list. */
  const FEWEST_ROWS = 5;
  /** The rows of each element whose children changed during the tour, by their place. @type {Map<Element, Map<string, Row>>} */
  const lists = new Map();
  /** @type {Element | undefined} */
  let scroller;
  let stirred = false;

  const observer = new MutationObserver((records) => {
    for (const { type, target } of records) {
      const list = type === "childList" ? target : target.parentElement;
      if (list instanceof Element && !lists.has(list)) lists.set(list, new Map());
    }
    stirred = true;
  });

  /** The box of `element` within what is scrolled. @param {Element} element */
  function placeOf(element) {
    const { top, left, width, height } = element.getBoundingClientRect();
    const origin = !scroller || scroller === document.scrollingElement ? -scrollY : scroller.getBoundingClientRect().top - scroller.scrollTop;
    return { top: top - origin, left, width, height };
  }

  /** @type {(a: Omit<Row, "copy" | "text">, b: Omit<Row, "copy" | "text">) => boolean} */
  const overlap = (a, b) => Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top) > 1 && Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left) > 1;
  const textOf = (/** @type {Element} */ row) => row.textContent?.trim() || (row.querySelector("img")?.src ?? "");

  /** @param {Element} row */
  function copyOf(row) {
    const copy = /** @type {HTMLElement} */ (row.cloneNode(true));
    // Out of its table, a row no longer knows its columns.
    if (row instanceof HTMLTableRowElement) [...row.cells].forEach((cell, at) => Object.assign(/** @type {HTMLElement} */ (copy.children[at]).style, { boxSizing: "border-box", width: `${cell.offsetWidth}px` }));
    return copy;
  }

  /**
   * @param {Element} list
   * @param {Row[]} rows
   */
  function place(list, rows) {
    // A list that moves a short wrapper along would cut off whatever lay outside it.
    const end = Math.max(...rows.map(({ top }) => top));
    const reaches = (/** @type {Element} */ element) => element === scroller || placeOf(element).top + placeOf(element).height > end;
    let [holder, added] = [list, rows.map(({ copy }) => copy)];
    for (; !reaches(holder) && parentOf(holder); holder = parentOf(holder)) {
      if (!(holder instanceof HTMLElement) || holder.shadowRoot) continue;
      // It has no box, and is there so that the page's styles and the spec's masks still find the rows.
      const standIn = /** @type {HTMLElement} */ (holder.cloneNode());
      standIn.style.setProperty("display", "contents", "important");
      standIn.append(...added);
      added = [standIn];
    }
    for (const { copy, width, height } of rows) {
      copy.style.cssText += `; position: absolute; inset: 0 auto auto 0; margin: 0; transform: none; box-sizing: border-box; width: ${width}px; height: ${height}px`;
    }
    holder.append(...added);
    const origin = placeOf(rows[0].copy);
    for (const { copy, top, left } of rows) Object.assign(copy.style, { top: `${top - origin.top}px`, left: `${left - origin.left}px` });
    return added;
  }

  return {
    /** @param {Element} scrolled */
    watch(scrolled) {
      scroller = scrolled;
      observer.observe(document, { subtree: true, childList: true, attributeFilter: ["style"] });
    },
    /** Whether the page has changed since this was last asked. */
    hasStirred: () => [stirred, (stirred = false)][0],
    /** Copies the rows that are in the window now. */
    keep() {
      for (const [list, rows] of lists) {
        for (const row of scroller?.contains(list) ? list.children : []) {
          const { top, bottom, height } = row.getBoundingClientRect();
          if (bottom <= 0 || top >= innerHeight || !height || height > innerHeight || /fixed|sticky/.test(getComputedStyle(row).position)) continue;
          const [at, text] = [placeOf(row), textOf(row)];
          const key = `${Math.round(at.top)} ${Math.round(at.left)}`;
          if (text && rows.get(key)?.text !== text) rows.set(key, { copy: copyOf(row), text, ...at });
        }
      }
    },
    /** Shows the rows that their lists have taken away again, and returns what it added. */
    putBack() {
      observer.disconnect();
      const missing = [...lists].map(([list, rows]) => {
        const drawn = list.isConnected && rows.size >= FEWEST_ROWS ? [...list.children].filter(textOf) : [];
        const [texts, taken] = [new Set(drawn.map(textOf)), drawn.map(placeOf)];
        const gone = drawn.length ? [...rows.values()].filter((row) => !texts.has(row.text) && !taken.some((box) => overlap(box, row)) && taken.push(row)) : [];
        return /** @type {const} */ ([list, gone.length >= FEWEST_ROWS ? gone : []]);
      });
      lists.clear();
      /** @type {Element[]} */
      const added = [];
      quietly(() => missing.forEach(([list, rows]) => rows.length && added.push(...place(list, rows))));
      return added;
    },
  };
}
