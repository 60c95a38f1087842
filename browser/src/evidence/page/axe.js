// Runs axe-core, which the driver has loaded into this frame.

/** @import { Violation } from '../types.js' */
import { indexOf, latest, walked } from "./layout.js";
import { shorten } from "./semantics.js";

const MAX_NODES_A_RULE = 100;

/** Attributes whose values differ from load to load, or with the viewport, and mean nothing to axe-core. */
const VOLATILE = /^(style|class|value|href|src|srcset|action|nonce|width|height|data-.*)$/;

/** Text that is the same for two pages only if axe-core would say the same of both. */
export function axeFingerprint() {
  const parts = latest.elements.map(({ parent, tag, text, style, rect, content }, index) => {
    const element = walked[index];
    const attributes = element
      .getAttributeNames()
      .map((name) => (VOLATILE.test(name) ? name : name + element.getAttribute(name)));
    const { invisible, overflow_x: across, overflow_y: down, color } = latest.styles[style];
    const scrolls =
      content && ((across === "scroll" && content[2] > rect[2] + 1) || (down === "scroll" && content[3] > rect[3] + 1));
    return [parent, tag, Boolean(text), invisible, scrolls, tag === "a" && color, attributes].join();
  });
  return [location.href, document.title, ...parts].join("\n");
}

/**
 * @param {import('axe-core').RunOptions} options
 * @returns {Promise<Violation[]>}
 */
export async function runAxe(options) {
  /** @type {typeof import('axe-core')} */
  const axe = Reflect.get(globalThis, Symbol.for("sightline.axe"));
  const { violations } = await axe.run({ exclude: ["sightline-mask"] }, options);
  return violations.flatMap(({ id, help, helpUrl, nodes }) =>
    nodes.slice(0, MAX_NODES_A_RULE).map(({ impact, element, any, all, none }) => ({
      rule: id,
      impact: impact ?? "minor",
      help,
      url: helpUrl.replace(/\?.*/, ""),
      element: element && indexOf(element),
      summary: shorten([...all, ...none, ...any][0]?.message ?? "", 300),
    })),
  );
}
