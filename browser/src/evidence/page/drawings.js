// What is drawn in an SVG or as an icon.

/** @import { Color, Style } from "../types.js" */
/** @import { Pseudo } from "./pseudo.js" */
import { toColor } from "./color.js";
import { readText } from "./text.js";

/** A chart with more labels than this shows the same faults in its first ones. */
const MAX_LABELS = 200;
/** An icon has few shapes. With more it is an illustration. */
const MAX_ICON_SHAPES = 12;

/**
 * The pieces of text in a drawing, each with the style that it has on the screen.
 * @param {SVGSVGElement} svg
 * @param {Set<Element>} masks
 */
export function readLabels(svg, masks) {
  const labels = [];
  for (const label of [...svg.querySelectorAll("text, tspan")].slice(0, MAX_LABELS)) {
    if (!(label instanceof SVGTextContentElement) || label.closest("defs, symbol, mask, clipPath, pattern, marker")) continue;
    const css = getComputedStyle(label);
    const { text, rects } = readText([...label.childNodes].filter((node) => node instanceof Text).filter(({ data }) => data.trim()));
    const [matrix, color] = [label.getScreenCTM(), paintOf(css.fill, css.fillOpacity)];
    if (!rects.length || !matrix || !color || css.visibility !== "visible") continue;
    let [opacity, masked, shaped] = [1, false, false];
    for (let at = /** @type {Element | null} */ (label); at && at !== svg; at = at.parentElement) {
      const around = getComputedStyle(at);
      opacity *= Number(around.opacity);
      masked ||= masks.has(at);
      shaped ||= around.clipPath !== "none" || around.maskImage !== "none" || at.localName === "svg";
    }
    // What a clip path leaves of a label cannot be known.
    if (masked || shaped) continue;
    /** @type {Style} */
    const style = {
      display: "inline",
      color,
      transparency: 1 - opacity || undefined,
      transform: Math.abs(matrix.b) > 0.01 || Math.abs(matrix.c) > 0.01 ? "turned" : undefined,
      text_effect: css.stroke !== "none" || css.textShadow !== "none" || undefined,
      font_size: Math.round(parseFloat(css.fontSize) * Math.hypot(matrix.c, matrix.d) * 10) / 10,
      font_weight: Math.round(Number(css.fontWeight)),
      font_family: css.fontFamily,
    };
    labels.push({ label, text, rects, style });
  }
  return labels;
}

/**
 * The colour of the icon that an element is or has: an SVG, a character, or a box that a mask cuts out.
 * @param {Element} element
 * @param {CSSStyleDeclaration} css
 * @param {Pseudo[]} pseudos
 * @returns {Color | undefined}
 */
export function readIconColor(element, css, pseudos) {
  if (element instanceof SVGSVGElement) {
    const shapes = [...element.querySelectorAll("path, circle, ellipse, rect, line, polyline, polygon, use")];
    const drawn = shapes.length > MAX_ICON_SHAPES ? [] : shapes.filter((shape) => !shape.closest("defs, symbol, mask, clipPath"));
    const paints = drawn.map((shape) => getComputedStyle(shape)).filter(isDrawn).map((shape) => paintOf(shape.stroke, shape.strokeOpacity) ?? paintOf(shape.fill, shape.fillOpacity));
    return paints.find(Boolean);
  }
  const cutOut = (/** @type {CSSStyleDeclaration} */ box) => (box.maskImage.startsWith("url") ? paintOf(box.backgroundColor, box.opacity) : undefined);
  const ofPseudos = pseudos
    .filter((pseudo) => isDrawn(pseudo.css) && pseudo.css.transform === "none")
    .map((pseudo) => (pseudo.text && !pseudo.hasWords ? paintOf(pseudo.css.webkitTextFillColor, pseudo.css.opacity) : cutOut(pseudo.css)));
  return cutOut(css) ?? ofPseudos.find(Boolean);
}

/** @param {CSSStyleDeclaration} css */
const isDrawn = (css) => css.display !== "none" && css.visibility === "visible" && css.opacity !== "0";

/**
 * @param {string} paint A colour, `none`, or a reference to a gradient.
 * @param {string} opacity
 * @returns {Color | undefined} The colour, if it is one that shows.
 */
function paintOf(paint, opacity) {
  if (/^(none|url|context)/.test(paint)) return undefined;
  const [red, green, blue, alpha] = toColor(paint);
  const shown = Math.round(alpha * Number(opacity));
  return shown ? [red, green, blue, shown] : undefined;
}
