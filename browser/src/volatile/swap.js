/** @import { Span } from "./recognise.js" */

/**
 * Runs in the page. Reads its text, and swaps parts of it for a while. No node is added or removed, and the page's own
 * observers are not told.
 * @param {import("../inpage/index.js").Watched} watched
 */
export function swappingText({ roots, all, parentOf, quietly, countChanges }) {
  /** What a field of each type shows in place of its date. @type {Record<string, string>} */
  const FIELD_DATES = { date: "2000-01-01", time: "00:00", "datetime-local": "2000-01-01T00:00", month: "2000-01", week: "2000-W01" };
  const TEXT_FIELDS = ["text", "search", "url"];
  // Frameworks replace a field's own `value` to learn of changes.
  const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set;

  /** @typedef {{text: string, marked: boolean, parts: {node: Text | HTMLInputElement, at: number}[]}} Run Text that reads as one line. */
  /** @type {Run[]} */
  let runs = [];
  /** @type {(() => void)[]} */
  let undo = [];
  let changesWhenRead = 0;

  /** @type {Set<WeakRef<MutationObserver>>} */
  const observers = new Set();
  const known = new WeakSet();
  MutationObserver.prototype.observe = new Proxy(MutationObserver.prototype.observe, {
    apply(observe, observer, args) {
      Reflect.apply(observe, observer, args);
      if (!known.has(observer)) observers.add(new WeakRef(observer));
      known.add(observer);
    },
  });

  /** Each call is a task of its own, so the observers have no other records waiting. @param {() => void} change */
  function unobserved(change) {
    quietly(change);
    for (const observer of observers) if (!observer.deref()?.takeRecords()) observers.delete(observer);
  }

  /** @param {Element} element */
  const isTime = (element) => element.matches("time, [datetime]") || /\b20\d\d\b.*\d:\d\d/.test(element.getAttribute("title") ?? "");

  function readText() {
    /** @type {Map<Element, {line: Element, marked: boolean} | undefined>} */
    const places = new Map();
    /**
     * The element whose line `element` is part of, if its text shows.
     * @param {Element} element
     * @returns {{line: Element, marked: boolean} | undefined}
     */
    function placeOf(element) {
      if (places.has(element)) return places.get(element);
      const [{ display }, parent] = [getComputedStyle(element), parentOf(element)];
      const around = parent ? placeOf(parent) : { line: element, marked: false };
      const isLeftAlone = display === "none" || element.matches("textarea, noscript, svg :is(style, title, desc)") || (element instanceof HTMLElement && element.isContentEditable);
      const place = around && !isLeftAlone ? { line: /^(inline|contents)$/.test(display) && !isTime(element) ? around.line : element, marked: around.marked || isTime(element) } : undefined;
      places.set(element, place);
      return place;
    }
    for (const root of roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
      /** @type {Element | undefined} */
      let line;
      for (let node; root.isConnected && (node = walker.nextNode()); ) {
        if (node instanceof HTMLBRElement) line = undefined;
        const place = node instanceof Text && node.data ? placeOf(node.parentElement ?? /** @type {ShadowRoot} */ (root).host) : undefined;
        if (!place || !(node instanceof Text)) continue;
        if (place.line !== line) runs.push({ text: "", marked: place.marked, parts: [] });
        line = place.line;
        const run = runs[runs.length - 1];
        // A count in one element and an age in the next are two numbers.
        if (run.parts.at(-1)?.node.parentNode !== node.parentNode && /\w$/.test(run.text) && /^\w/.test(node.data)) run.text += " ";
        run.parts.push({ node, at: run.text.length });
        run.text += node.data;
      }
    }
  }

  /** The focused field is left alone, since it would lose its caret. */
  const fields = () => /** @type {HTMLInputElement[]} */ (all("input:not([data-sightline-secret], :focus)")).filter((field) => field.value && field.checkVisibility());

  /**
   * @param {Text | HTMLInputElement} node
   * @param {string} text
   */
  function write(node, text) {
    // A field whose value has been set no longer follows its attribute, so the attribute is tried first.
    if (node instanceof HTMLInputElement && node.value === node.defaultValue) set(() => node.defaultValue, (value) => (node.defaultValue = value), text);
    if (node instanceof HTMLInputElement) set(() => node.value, (value) => setValue?.call(node, value), text);
    else set(() => node.data, (value) => (node.data = value), text);
  }

  /** @type {(read: () => string, assign: (value: string) => unknown, text: string) => void} */
  function set(read, assign, text) {
    const was = read();
    if (was === text) return;
    assign(text);
    // What the page has written since then stands.
    undo.push(() => read() === text && assign(was));
  }

  /**
   * Each element that has a part of a span gets a stand-in, so that its style still shows.
   * @param {Run} run
   * @param {Span[]} spans
   */
  function replace({ parts, text: whole }, spans) {
    /** @type {Map<Span, Set<Node | null>>} */
    const shownIn = new Map(spans.map((span) => [span, new Set()]));
    for (const { node, at } of parts) {
      const was = node instanceof Text ? node.data : node.value;
      if (!whole.startsWith(was, at)) continue;
      let [text, from] = ["", 0];
      for (const [span, parents] of shownIn) {
        const [start, end] = [Math.max(0, span.start - at), Math.min(was.length, span.end - at)];
        if (start >= end) continue;
        text += was.slice(from, start) + (parents.has(node.parentNode) ? "" : parents.size ? " x" : span.standIn);
        parents.add(node.parentNode);
        from = end;
      }
      if (from) write(node, text + was.slice(from));
    }
  }

  /** Shorter text can make a pane scroll back. @param {Node[]} nodes */
  function keepScrolling(nodes) {
    /** @type {Set<Element>} */
    const around = new Set();
    for (const node of nodes) {
      for (let up = node.parentElement ?? /** @type {ShadowRoot} */ (node.getRootNode()).host; up && !around.has(up); up = parentOf(up)) around.add(up);
    }
    for (const element of around) {
      const { scrollLeft: left, scrollTop: top } = element;
      if (left || top) undo.push(() => element.scrollTo({ left, top, behavior: "instant" }));
    }
  }

  return {
    /** As JSON, which travels faster: the page's language, then each run's text and whether it is marked as a time. */
    read() {
      [runs, changesWhenRead] = [[], countChanges()];
      readText();
      runs = runs.filter(({ text }) => text.trim());
      for (const node of fields()) if (TEXT_FIELDS.includes(node.type)) runs.push({ text: node.value, marked: false, parts: [{ node, at: 0 }] });
      return JSON.stringify([document.documentElement?.lang ?? "", runs.map(({ text, marked }) => [text, marked])]);
    },
    /** Says whether anything was swapped. @param {[run: number, spans: Span[]][]} found */
    swap(found) {
      const dated = fields().filter(({ type, value }) => type in FIELD_DATES && /^(20\d\d-|\d\d:)/.test(value));
      keepScrolling(found.map(([run]) => runs[run].parts[0].node));
      unobserved(() => {
        for (const [run, spans] of found) replace(runs[run], spans);
        for (const field of dated) write(field, FIELD_DATES[field.type]);
      });
      runs = [];
      return undo.length > 0;
    },
    /** Says whether the page has changed since its text was read. */
    restore() {
      unobserved(() => undo.reverse().forEach((step) => step()));
      undo = [];
      return countChanges() !== changesWhenRead;
    },
  };
}
