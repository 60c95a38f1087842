/** @import { Pending } from "../protocol.js" */

/**
 * Watches a document and its shadow roots, closed ones too, for changes and for things that are still loading.
 * @param {import("./index.js").Timers} timers
 */
export function watchDocument(timers) {
  /** @type {Set<Document | ShadowRoot>} */
  const roots = new Set();
  let [changes, changedAt, framesSeen] = [0, 0, 0];
  /** @type {Node | undefined} */
  let changed;

  /** @param {Node} node */
  function note(node) {
    [changes, changedAt, changed] = [changes + 1, timers.now(), node];
  }

  /**
   * Pages that poll often write the same thing again.
   * @param {MutationRecord} record
   */
  function isIdle({ type, target, attributeName, oldValue, addedNodes, removedNodes }) {
    if (type === "attributes") return /** @type {Element} */ (target).getAttribute(attributeName ?? "") === oldValue;
    if (type === "characterData") return target.nodeValue === oldValue;
    return addedNodes.length === removedNodes.length && [...addedNodes].every((node, at) => node.isEqualNode(removedNodes[at]));
  }

  /** @param {MutationRecord[]} records */
  function record(records) {
    const real = records.find((one) => !isIdle(one));
    if (real) note(real.target);
  }

  const observer = new MutationObserver(record);
  /** @param {Document | ShadowRoot} root */
  function watch(root) {
    roots.add(root);
    observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
    return root;
  }
  /** A frame or a pop-up may begin with a blank document, and keep its window for the one that it loads. */
  function followDocument() {
    if (roots.has(document)) return;
    for (const root of roots) if (root.ownerDocument !== document) roots.delete(root);
    watch(document);
  }
  followDocument();
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply: (attach, host, args) => watch(Reflect.apply(attach, host, args)),
  });

  /**
   * The matches in the document and in every shadow root.
   * @template {Element} [E=HTMLElement]
   * @param {string} selector
   */
  function all(selector) {
    /** @type {E[]} */
    const found = [];
    for (const root of roots) {
      if (!root.isConnected) continue;
      for (const element of root.querySelectorAll(selector)) {
        found.push(/** @type {E} */ (element));
        // A shadow root that is declared in HTML is attached with no call.
        if (element.shadowRoot && !roots.has(element.shadowRoot)) watch(element.shadowRoot);
      }
    }
    return found;
  }

  /** @param {Node | null | undefined} node */
  function describe(node) {
    const element = node instanceof Element ? node : node?.parentElement;
    if (!element) return "the document";
    const classes = [...element.classList].slice(0, 2).map((name) => `.${CSS.escape(name)}`);
    return element.localName + (element.id ? `#${CSS.escape(element.id)}` : classes.join(""));
  }

  /** Counts the changes so far. Drawing on a canvas changes no node, so the frames that it asks for stand in. */
  function countChanges() {
    record(observer.takeRecords());
    const canvas = timers.frames() !== framesSeen && all("canvas").find((one) => one.checkVisibility());
    framesSeen = timers.frames();
    if (canvas) note(canvas);
    return changes;
  }

  /** @param {Element} element */
  const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot} */ (element.getRootNode()).host;
  /** @type {Set<Element>} */
  const masked = new Set();
  /** @type {(element: Element | undefined) => boolean} */
  const isMasked = (element) => element !== undefined && (masked.has(element) || isMasked(parentOf(element)));

  return {
    roots,
    followDocument,
    masked,
    isMasked,
    parentOf,
    all,
    describe,
    countChanges,
    size: () => [...roots].reduce((sum, root) => sum + (root.isConnected ? root.querySelectorAll("*").length : 0), 0),
    /**
     * Makes a change of Sightline's own, which does not count as the page's.
     * @template T
     * @param {() => T} change
     */
    quietly(change) {
      record(observer.takeRecords());
      const result = change();
      observer.takeRecords();
      return result;
    },
    /** @param {number} horizon */
    state(horizon) {
      /** @type {Pending[]} */
      const pending = timers.reading().map((detail) => ({ kind: "request", detail }));
      if (document.readyState === "loading") pending.push({ kind: "request", detail: location.href });
      if (document.fonts.status === "loading") {
        const fonts = [...document.fonts].filter(({ status }) => status === "loading");
        pending.push(...fonts.map(({ family }) => /** @type {const} */ ({ kind: "font", detail: family })));
      }
      for (const image of /** @type {HTMLImageElement[]} */ (all("img"))) {
        if (!image.complete && image.checkVisibility()) pending.push({ kind: "image", detail: (image.currentSrc || image.src).slice(0, 500) });
      }
      // Such a frame makes no request, and Firefox fills it only after the page's own markup.
      const frames = /** @type {HTMLIFrameElement[]} */ (all("iframe[srcdoc]"));
      if (frames.some(({ contentDocument }) => /^(about:blank)?$/.test(contentDocument?.URL ?? "elsewhere"))) pending.push({ kind: "request", detail: "about:srcdoc" });
      return { pending, changes: countChanges(), quietFor: timers.now() - changedAt, changed: describe(changed), ...timers.state(horizon) };
    },
  };
}
