// The computed styles that decide what is painted where. Defaults are left undefined, which keeps them out of the JSON.

/** @import { Position, Style } from '../types.js' */
import { toColor } from "./color.js";

/**
 * @template T
 * @param {T} value
 * @param {T} usual
 */
const unless = (value, usual) => (value === usual ? undefined : value);

const MOVES = /(^|, )(all|transform|translate|top|right|bottom|left|inset|margin|(max-)?(width|height)|flex|grid)/;

/** @param {boolean} value */
const flag = (value) => value || undefined;

/**
 * @param {CSSStyleDeclaration} css
 * @returns {Style}
 */
export function readStyle(css) {
  const { position, opacity, backgroundImage, zIndex } = css;
  const background = toColor(css.backgroundColor);
  const fillsText = css.backgroundClip === "text";
  const transform = transformKind(css);
  const filtered = css.filter !== "none" || css.mixBlendMode !== "normal";
  const shaped = css.clipPath !== "none" || css.maskImage !== "none";
  const contain = css.contain;
  const clipsPaint = /paint|strict|content/.test(contain);
  const holdsFixed =
    Boolean(transform) ||
    clipsPaint ||
    contain.includes("layout") ||
    /transform/.test(css.willChange) ||
    css.backdropFilter !== "none";
  const [overflowX, overflowY = overflowX] = css.overflow.split(" ").map((kind) => overflowKind(kind, clipsPaint));
  return {
    display: css.display,
    position: unless(/** @type {Position} */ (position), "static"),
    floats: flag(css.cssFloat !== "none"),
    overflow_x: unless(overflowX, "visible"),
    overflow_y: unless(overflowY, "visible"),
    invisible: flag(css.visibility !== "visible"),
    erased: flag(isErased(css, position)),
    transparency: unless(1 - Number(opacity), 0),
    z_index: zIndex === "auto" ? undefined : Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, Number(zIndex))),
    isolated: flag(css.isolation === "isolate"),
    holds_fixed: flag(holdsFixed),
    transform,
    nudged: flag(css.margin.includes("-") || (position === "relative" && css.inset !== "0px" && css.inset !== "auto")),
    filtered: flag(filtered),
    shaped: flag(shaped),
    color: toColor(css.webkitTextFillColor),
    text_fill: fillsText ? fillColors(css) : undefined,
    background: background[3] && !fillsText ? background : undefined,
    background_image: flag(backgroundImage !== "none" && !fillsText),
    ...readBorder(css),
    padding: unless(css.padding.replace(/(\.\d)\d+/g, "$1"), "0px"),
    ...readCorners(css),
    line_height: css.lineHeight,
    arrangement: arrangementOf(css),
    box_shadow: flag(css.boxShadow !== "none"),
    outlined: flag(css.outlineStyle !== "none" && parseFloat(css.outlineWidth) > 0 && toColor(css.outlineColor)[3] > 0),
    text_effect: flag(css.textShadow !== "none" || parseFloat(css.webkitTextStrokeWidth) > 0),
    font_size: parseFloat(css.fontSize),
    font_weight: Math.round(Number(css.fontWeight)),
    font_family: css.fontFamily,
    underlined: css.textDecorationLine.includes("underline") && toColor(css.textDecorationColor)[3] > 0,
    italic: flag(css.fontStyle !== "normal"),
    uppercase: flag(css.textTransform === "uppercase"),
    unmarked: flag(css.display === "list-item" && css.listStyleType === "none" && css.listStyleImage === "none"),
    centred: flag(css.textAlign.endsWith("center")),
    ellipsis: flag(css.textOverflow !== "clip"),
    line_clamp: flag(css.webkitLineClamp !== "none"),
    rtl: flag(css.direction === "rtl"),
    ignores_pointer: flag(css.pointerEvents === "none"),
    pointer_cursor: flag(css.cursor === "pointer"),
    sticks_to_end: flag(position === "sticky" && (css.bottom !== "auto" || (css.direction === "rtl" ? css.left : css.right) !== "auto")),
    slides: flag(/[1-9]/.test(css.transitionDuration) && MOVES.test(css.transitionProperty)),
    looping: flag(css.animationIterationCount.includes("infinite") && css.animationName !== "none"),
  };
}

/**
 * The computed margin has `auto` in pixels, which follow the content.
 * @param {Element} element
 * @param {CSSStyleDeclaration} css
 */
export function readMargin(element, { margin }) {
  return (margin !== "0px" && element.computedStyleMap?.().get("margin")?.toString()) || margin;
}

/** @param {CSSStyleDeclaration} css */
function arrangementOf(css) {
  const { display } = css;
  if (!/flex|grid/.test(display)) return undefined;
  const flow = display.endsWith("flex") ? css.flexFlow : `${css.gridTemplateColumns.split(" ").length} columns`;
  return `${flow}, ${css.justifyContent}, ${css.alignItems}, gap ${css.gap}`;
}

/**
 * The colours of a background that is clipped to the letters. Those of a picture are not known.
 * @param {CSSStyleDeclaration} css
 */
function fillColors({ backgroundImage, backgroundColor }) {
  if (backgroundImage.includes("url(")) return undefined;
  const stops = backgroundImage.match(/\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g) ?? [];
  return [...stops, backgroundColor].map(toColor).filter((color) => color[3]);
}

/**
 * @param {string} overflow
 * @param {boolean} clipsPaint
 */
function overflowKind(overflow, clipsPaint) {
  if (overflow === "auto" || overflow === "scroll") return "scroll";
  return overflow === "visible" && !clipsPaint ? "visible" : "hidden";
}

/** @param {CSSStyleDeclaration} css */
function transformKind(css) {
  const { transform } = css;
  if (css.rotate !== "none") return "turned";
  if (transform === "none") return css.translate === "none" && css.scale === "none" ? undefined : "moved";
  const matrix = new DOMMatrix(transform);
  if (Math.abs(matrix.b) > 0.01 || Math.abs(matrix.c) > 0.01 || matrix.a < 0 || matrix.d < 0) return "turned";
  return matrix.isIdentity ? "identity" : "moved";
}

/**
 * Whether a clip leaves nothing, as in the usual recipes for text that only screen readers get.
 * @param {CSSStyleDeclaration} css
 * @param {string} position
 */
function isErased(css, position) {
  if (/^inset\((50|100)%|^circle\(0(px|%)?[ )]|^polygon\((0(px)?[ ,]*)+\)/.test(css.clipPath)) return true;
  if (position !== "absolute" && position !== "fixed") return false;
  const [top, right, bottom, left] = (css.clip.match(/-?[\d.]+/g) ?? []).map(Number);
  return right - left <= 1 || bottom - top <= 1;
}

/** @param {CSSStyleDeclaration} css */
function readBorder(css) {
  if (css.borderWidth === "0px") return {};
  const sides = ["top", "right", "bottom", "left"].map((side) => ({
    width: parseFloat(css.getPropertyValue(`border-${side}-width`)) || 0,
    color: toColor(css.getPropertyValue(`border-${side}-color`)),
  }));
  return {
    border: /** @type {Style["border"]} */ (sides.map(({ width, color }) => (color[3] ? width : 0))),
    border_color: sides.find(({ width, color }) => width && color[3])?.color,
  };
}

/** @param {CSSStyleDeclaration} css */
function readCorners(css) {
  if (css.borderRadius === "0px") return {};
  const radii = ["top-left", "top-right", "bottom-right", "bottom-left"].map(
    (corner) => parseFloat(css.getPropertyValue(`border-${corner}-radius`)) || 0,
  );
  return { radius: radii[0] || undefined, corners: new Set(radii).size > 1 ? /** @type {Style["corners"]} */ (radii) : undefined };
}
