// Focuses one control of each kind and notes what changes.

import { toColor } from "./color.js";
import { latest, walked } from "./layout.js";

const MAX_FOCUS_KINDS = 60;
/** A script may draw the ring a few frames after the focus has come. In milliseconds; only a control with none is waited for. */
const LATE_RING = 60;

/** A caret shows the focus in these, or a slider's thumb, whose style cannot be read. */
const NOT_PROBED =
  "textarea,[contenteditable],input:not([type=checkbox],[type=radio],[type=submit],[type=button],[type=reset],[type=image])";
const LOOKS =
  "color background-color background-image border-color border-width box-shadow text-decoration-line font-weight opacity transform filter fill stroke content visibility display".split(
    " ",
  );

/**
 * @param {Record<string, string[]>} known The changes of the kinds that were tried at another viewport.
 * @returns {Promise<{element: number, kind: string, changes: string[]}[]>}
 */
export async function probeFocus(known) {
  const kinds = new Set();
  const probes = [];
  for (const [index, { control, disabled, tag, attributes, parent, style, rect }] of latest.elements.entries()) {
    const element = walked[index];
    const around = latest.elements[parent ?? 0].attributes?.class;
    const kind = [tag, attributes?.id, attributes?.class, around, latest.styles[style].color].join();
    if (!control || disabled || rect[2] < 2 || kinds.has(kind) || kinds.size >= MAX_FOCUS_KINDS) continue;
    if (!(element instanceof HTMLElement) || element.tabIndex < 0 || element.matches(`${NOT_PROBED},:focus`)) continue;
    kinds.add(kind);
    const changes = known[kind] ?? (await changesOnFocus(element));
    if (changes) probes.push({ element: index, kind, changes });
  }
  return probes;
}

/** @param {HTMLElement} control */
async function changesOnFocus(control) {
  const [outlineBefore, expandedBefore] = [outlineOf(getComputedStyle(control)), control.getAttribute("aria-expanded")];
  control.focus({ preventScroll: true });
  try {
    if (!control.matches(":focus-visible")) return undefined;
    // Most controls get an outline, which spares reading everything around them.
    const outline = outlineOf(getComputedStyle(control));
    if (outline && outline !== outlineBefore) return ["outline"];
    const focused = await looksAround(control);
    // A script has answered, as by opening a menu, and may take its time to undo that.
    if (control.getAttribute("aria-expanded") !== expandedBefore) return ["aria-expanded"];
    control.blur();
    const changes = changedLooks(focused, await looksAround(control));
    if (changes.length) return changes;
    const plain = await looksAround(control, LATE_RING);
    control.focus({ preventScroll: true });
    return changedLooks(await looksAround(control, LATE_RING), plain);
  } finally {
    control.blur();
  }
}

/**
 * @param {Map<string, string>} focused
 * @param {Map<string, string>} plain
 */
function changedLooks(focused, plain) {
  return [...new Set([...focused].filter(([key, value]) => plain.get(key) !== value).map(([key]) => key.split(" ")[0]))];
}

/** @param {CSSStyleDeclaration} css */
function outlineOf(css) {
  const drawn =
    css.outlineStyle === "auto" ||
    (css.outlineStyle !== "none" && parseFloat(css.outlineWidth) > 0 && toColor(css.outlineColor)[3] > 0);
  return drawn ? css.outline : "";
}

/**
 * An indicator may be drawn on the control, within it, on its label or on a wrapper, and by a script.
 * @param {HTMLElement} control
 * @param {number} [patience] How long a script is given to draw it or to take it away.
 */
async function looksAround(control, patience = 0) {
  if (patience) window.__sightline.timers.release();
  await window.__sightline.timers.sleep(patience);
  // On a busy machine, a timer can run before the next frame. Frames that are out of sight draw none.
  if (patience && window === top) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const parent = control.parentElement;
  const root = control.getRootNode();
  const around = [
    parent,
    parent?.parentElement,
    parent?.parentElement?.parentElement,
    control.nextElementSibling,
    root instanceof ShadowRoot ? root.host : null,
  ];
  const within = [...control.querySelectorAll("*")].slice(0, 8);
  const looks = new Map([["children", String(within.length)]]);
  for (const [number, element] of [control, ...around, ...within].entries()) {
    if (!element) continue;
    for (const animation of element.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
    for (const pseudo of ["", "::before", "::after"]) {
      const css = getComputedStyle(element, pseudo);
      if (pseudo && css.content === "none") continue;
      looks.set(`outline ${number}${pseudo}`, outlineOf(css));
      for (const name of LOOKS) looks.set(`${name} ${number}${pseudo}`, css.getPropertyValue(name));
    }
  }
  return looks;
}
