/** @import { Helpers } from "../../inpage/index.js" */
/** @import { Concealment } from "../../protocol.js" */
/** @import { Controls, Sight } from "./index.js" */

/**
 * Follows the focus from stop to stop.
 * @param {Helpers} helpers
 * @param {Sight} sight
 * @param {Controls} controls
 */
export function followingFocus({ timers, watched: { roots } }, sight, controls) {
  /** After this many controls of a kind, the rest of their list is passed over. */
  const ENOUGH_OF_A_KIND = 3;
  /** Through a box that is less opaque than this, a focus ring still shows. */
  const OPAQUE = 0.9;
  /** Where Tab may be typed, or may move a cursor that is not the focus. */
  const EDITOR = "textarea, canvas, [role=textbox], [role=application], [role$=grid], [aria-activedescendant]";
  const CLOSES = /\b(close|cancel|dismiss|accept|agree|reject|ok|done|skip|exit)\b|^\s*[×✕✖x]\s*$/i;
  /** By number. The first stands for the focus being on no control. @type {(HTMLElement | undefined)[]} */
  const visited = [undefined];
  /** @type {Map<string, HTMLElement[]>} */
  const byLook = new Map();
  /** One for each thing that conceals. @type {Map<Element, {element: Element, how: Concealment}>} */
  const hidden = new Map();
  /** The controls of the cycle that was last described, and those between them that were passed over. @type {Element[]} */
  let cycle = [];
  /** @type {Set<Element>} */
  const passedOver = new Set();

  function focused() {
    let element = document.activeElement;
    // Closed shadow roots are among them too.
    const within = (/** @type {Element} */ host) => host.shadowRoot ?? [...roots].find((root) => root instanceof ShadowRoot && root.host === host);
    for (let inner = element; inner; inner = within(inner)?.activeElement ?? null) element = inner;
    return element && element !== document.body ? /** @type {HTMLElement} */ (element) : undefined;
  }

  /** @param {Element[]} elements */
  const commonAncestor = (elements) => sight.lineage(elements[0]).find((up) => elements.every((one) => sight.lineage(one).includes(up)));

  /**
   * @param {Element} element
   * @returns {{how: Concealment, by: Element} | undefined}
   */
  function concealment(element) {
    if (!controls.isControl(element) || !sight.isWanted(element)) return undefined;
    const [shows, around] = [sight.shows("now"), sight.lineage(element).filter((one) => !one.matches("html, body"))];
    // A styled checkbox, a custom select or an editor hides its field, and shows the focus on a label or a wrapper.
    const standIns = element.matches("input, select, textarea") ? [...(Reflect.get(element, "labels") ?? []), ...around.slice(1, 3)] : [...element.querySelectorAll("*")];
    if (shows(element)) return coverOf(element, standIns);
    if (standIns.some(shows)) return undefined;
    const transparent = around.findLast((one) => getComputedStyle(one).opacity === "0");
    if (transparent) return { how: "transparent", by: transparent };
    const [box, view] = [element.getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight)];
    const isOff = (/** @type {DOMRect} */ { left, right, top, bottom }) => right <= 2 || bottom <= 2 || left >= view.right - 2 || top >= view.bottom - 2;
    if (isOff(box)) return { how: "off_screen", by: around.findLast((one) => isOff(one.getBoundingClientRect()) && one.clientHeight > 0) ?? element };
    const clipper = around.find((one) => getComputedStyle(one).overflow !== "visible" && !sight.meet(one.getBoundingClientRect(), box));
    // A link with no size of its own may be stretched over a card by a pseudo-element.
    return clipper || sight.meet(box, box) ? { how: "clipped", by: clipper ?? element } : undefined;
  }

  /**
   * @param {Element} element
   * @param {Element[]} standIns
   */
  function coverOf(element, standIns) {
    const [{ x, y, width, height }, around] = [element.getBoundingClientRect(), sight.lineage(element)];
    const isOpaque = (/** @type {Element} */ one) => {
      const alpha = Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(getComputedStyle(one).backgroundColor)?.[1] ?? 1);
      return sight.lineage(one).reduce((left, up) => left * Number(getComputedStyle(up).opacity), alpha) >= OPAQUE;
    };
    const isApart = (/** @type {Element} */ one) => !around.includes(one) && !sight.lineage(one).some((up) => up === element || standIns.includes(up));
    const covers = [[0.5, 0.5], [0.05, 0.1], [0.95, 0.1], [0.05, 0.9], [0.95, 0.9]].flatMap(([across, down]) => {
      const stack = /** @type {Document} */ (element.getRootNode()).elementsFromPoint(x + width * across, y + height * down);
      return stack.length ? [stack.slice(0, Math.max(0, stack.indexOf(element))).findLast((one) => isApart(one) && isOpaque(one))] : [];
    });
    return covers[0] && covers.every(Boolean) ? { how: /** @type {const} */ ("covered"), by: covers[0] } : undefined;
  }

  return {
    visited,

    /** Where the focus is, once the page has had a frame to move it. */
    async current() {
      await timers.frame();
      const element = focused();
      if (!visited.includes(element)) visited.push(element);
      const found = element && concealment(element);
      const opens = document.getAnimations().some((one) => one.playState === "running" && !(one instanceof CSSTransition));
      return {
        number: visited.indexOf(element),
        isFrame: element?.matches("iframe, object, embed") === true,
        /** Whether it seems hidden, or is opening something, as a person would wait to see. */
        needsTime: (found !== undefined && !hidden.has(found.by)) || opens,
      };
    },

    /** Notes the focused control if it cannot be seen. Call when the page has settled. */
    judge() {
      const element = focused();
      const found = element && concealment(element);
      if (found && !hidden.has(found.by)) hidden.set(found.by, { element, how: found.how });
    },

    /** In a long list, moves the focus on to just before the next control of a new kind, or to the list's last. */
    passOverRun() {
      const element = focused();
      const alike = element && (byLook.get(controls.lookOf(element)) ?? []);
      if (!alike || alike.includes(element)) return;
      byLook.set(controls.lookOf(element), [...alike, element]);
      if (alike.length < ENOUGH_OF_A_KIND || sight.all("[tabindex]").some(({ tabIndex }) => tabIndex > 0)) return;
      const list = commonAncestor([element, ...alike.slice(1 - ENOUGH_OF_A_KIND)]);
      const stops = [.../** @type {NodeListOf<HTMLElement>} */ (list?.querySelectorAll("*") ?? [])].filter(controls.isTabbable);
      const rest = stops.includes(element) ? stops.slice(stops.indexOf(element) + 1) : [];
      const end = rest.findIndex((one) => visited.includes(one) || one.matches("input, textarea") || (byLook.get(controls.lookOf(one))?.length ?? 0) < ENOUGH_OF_A_KIND - 1);
      // The last two are reached by key, as they are the likeliest to be covered.
      const passed = rest.slice(0, end < 0 ? undefined : end).slice(0, -2);
      for (const one of passed) passedOver.add(one);
      passed.at(-1)?.focus();
    },

    /**
     * Describes stops that Tab goes round and round, unless they are all that the page has.
     * @param {number[]} numbers
     */
    describeCycle(numbers) {
      const stops = numbers.flatMap((number) => visited[number] ?? []);
      const common = commonAncestor(stops);
      cycle = [...stops, ...[...passedOver].filter((one) => common?.contains(one))];
      // Some browsers go from a page's last control straight to its first. Tab stops at one radio button of a group.
      const all = sight.inSight().filter((one) => controls.isTabbable(one) && !one.matches("[type=radio]") && !controls.isDisabled(one));
      if ([all[0], all.at(-1)].every((end) => !end || cycle.includes(end))) return undefined;
      const isDialog = sight.lineage(common).some((one) => one.matches("dialog, [role$=dialog], [aria-modal=true]") || getComputedStyle(one).position === "fixed");
      const buttons = stops.filter((one) => one.matches("button, a, [role=button], [type=submit], [type=button]"));
      return {
        element: sight.indexOf(stops[0]),
        isEditor: stops.every((one) => one.isContentEditable || one.closest(EDITOR)),
        hasWayOut: buttons.some((one) => isDialog || CLOSES.test(controls.labelOf(one) || controls.textOf(one))),
      };
    },

    hasLeftCycle() {
      const element = focused();
      return !element || !cycle.includes(element);
    },

    report: () => ({
      modal: sight.all(":modal").length > 0,
      hidden: [...hidden].map(([by, { element, how }]) => ({ element: sight.indexOf(element), how, by: sight.indexOf(by) })),
    }),
  };
}
