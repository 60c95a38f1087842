/** @import { Controls, Sight, Stops } from "./index.js" */

/**
 * Finds what answers a click and has no way to it by keyboard.
 * @param {Sight} sight
 * @param {Controls} controls
 * @param {Stops} stops
 */
export function findingMouseOnly(sight, controls, stops) {
  /** Widgets that have one stop for Tab, and in which the arrow keys reach the rest. */
  const COMPOSITE = ["toolbar", "tablist", "radiogroup", "menu", "menubar", "listbox", "tree", "grid", "treegrid", "application"].map((role) => `[role=${role}]`).join();
  /** Anything taller that listens for clicks does so for what is in it. */
  const MAX_HEIGHT = 200;
  const MAX_KINDS = 30;
  /** @type {HTMLElement[]} */
  let candidates = [];
  /** @type {HTMLElement[]} */
  let tabbable = [];

  /** @param {HTMLElement} element */
  const isCandidate = (element) =>
    (controls.isControl(element) || (controls.isClickable(element) && element.getBoundingClientRect().height <= MAX_HEIGHT)) &&
    !controls.isTabbable(element) &&
    !controls.isDisabled(element) &&
    !element.closest("[aria-hidden=true], label, [contenteditable]") &&
    getComputedStyle(element).pointerEvents !== "none" &&
    sight.isWanted(element);

  return {
    /** Call before the focus is moved. */
    find() {
      tabbable = sight.all("*").filter(controls.isTabbable);
      candidates = sight.inSight().filter(isCandidate);
    },

    report() {
      const reached = new Set([...tabbable, ...stops.visited.flatMap((one) => one ?? [])]);
      const holdsStop = new Set([...reached].flatMap(sight.lineage));
      const holdsField = new Set([...reached].filter((one) => one.matches("input, textarea, select, [role=combobox]")).flatMap((one) => sight.lineage(one).slice(1, 4)));
      const names = new Set([...reached].flatMap((one) => [controls.labelOf(one), controls.linkOf(one)]).filter(Boolean));
      const looks = new Map([...reached].map((one) => [controls.lookOf(one), one]));

      /** @param {HTMLElement} element */
      function hasAWay(element) {
        const around = sight.lineage(element);
        const twin = looks.get(controls.lookOf(element));
        return (
          holdsStop.has(element) ||
          around.some((one) => (reached.has(/** @type {HTMLElement} */ (one)) && !one.matches("main, body")) || (one.matches(COMPOSITE) && holdsStop.has(one))) ||
          // A roving tabindex with no role to say so: the others wait at -1 beside the one that has the stop.
          (element.hasAttribute("tabindex") && twin?.hasAttribute("tabindex") === true && sight.lineage(twin).includes(around[2])) ||
          // A field's own buttons, such as those that clear it or step it, do what its keys do.
          around.slice(1, 3).some((one) => holdsField.has(one) && one.clientHeight <= element.clientHeight * 3) ||
          names.has(controls.labelOf(element)) ||
          names.has(controls.linkOf(element))
        );
      }

      /** One that its author took out of the tab order, right beside one that is in it, most often repeats that one. @param {HTMLElement} element */
      const mayRepeat = (element) => element.hasAttribute("tabindex") && [...(element.parentElement?.children ?? [])].some((one) => holdsStop.has(one));

      /** @type {Map<string, HTMLElement>} */
      const kinds = new Map();
      const lost = new Set(candidates.filter((one) => one.isConnected && !hasAWay(one)));
      for (const one of lost) {
        const look = controls.lookOf(one) + one.id;
        if (!kinds.has(look) && !sight.lineage(one).slice(1).some((up) => lost.has(/** @type {HTMLElement} */ (up)))) kinds.set(look, one);
      }
      return [...kinds.values()].slice(0, MAX_KINDS).map((one) => ({ element: sight.indexOf(one), declared: (controls.isControl(one) || one.matches("a")) && !mayRepeat(one) }));
    },
  };
}
