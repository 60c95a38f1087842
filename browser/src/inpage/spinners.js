/** @import { Watched } from "./index.js" */

/**
 * Finds the visible signs that something is loading.
 * @param {Watched} watched
 */
export function findingSpinners({ all, describe, parentOf, isMasked }) {
  const DECLARED = "[aria-busy=true], progress:indeterminate";
  const BAR = "[role=progressbar]:not([aria-valuenow], [aria-valuetext], progress)";
  const NAMED = /spinner|(?<![a-z])(loading|loader|throbber)|skeleton|shimmer|placeholder-(glow|wave)/i;
  const PHRASES = "loading|please wait|fetching|wird geladen|lädt|bitte warten|chargement|cargando|caricamento|carregando|ładowanie|загрузка|読み込み中|加载中|載入中|로딩 ?중";
  const SAYS_SO = new RegExp(`^(${PHRASES})([\\p{L}\\d ]{0,30}(…|\\.\\.\\.))?$`, "iu");

  /**
   * @param {Element} element
   * @param {string} [pseudo]
   */
  function animatedForever(element, pseudo) {
    const style = getComputedStyle(element, pseudo);
    return style.animationName !== "none" && style.animationIterationCount.includes("infinite") && style.content !== "none";
  }

  /** @param {Element | undefined} element */
  const isNamed = (element) => element && NAMED.test(`${element.id} ${element.getAttribute("class")} ${element.getAttribute("aria-label")}`);

  /** @param {Element} element */
  function isRing(element) {
    const { borderTopLeftRadius, borderTopWidth, borderTopColor, borderRightColor, borderBottomColor, borderLeftColor, width } = getComputedStyle(element);
    const round = borderTopLeftRadius === "50%" || parseFloat(borderTopLeftRadius) * 2 >= parseFloat(width);
    return round && parseFloat(borderTopWidth) > 0 && new Set([borderTopColor, borderRightColor, borderBottomColor, borderLeftColor]).size > 1;
  }

  /** @param {Element} element */
  function isSpinner(element) {
    if (element.matches(DECLARED)) return true;
    if (element.matches(BAR)) {
      // A bar that stands still shows an amount, even if it does not state one.
      const parts = [element, ...element.querySelectorAll("*")];
      const moves = (/** @type {Element} */ part) => [undefined, "::before", "::after"].some((pseudo) => animatedForever(part, pseudo)) || part.matches("animate, animateTransform, img");
      const hasShare = /(^|[ ;])width: *[\d.]+%/.test(element.getAttribute("style") ?? "");
      return parts.some(moves) || (!hasShare && isNamed(element));
    }
    const text = element.childElementCount === 0 && element.firstChild?.nodeValue;
    if (text && text.length < 200 && SAYS_SO.test(text.trim())) return /…|\.\.\./.test(text) || !element.closest("a, th, td, h1, h2, h3, li, label, option, code");
    if (isNamed(element)) {
      if (element.matches("img") && /\.(gif|svg)|^data:/.test(element.getAttribute("src") ?? "") && element.clientWidth <= 128) return true;
      if (animatedForever(element, "::before") || animatedForever(element, "::after")) return true;
    }
    return (animatedForever(element) && (isNamed(element) || isNamed(parentOf(element)) || isRing(element))) || isSkeleton(element);
  }

  /** An empty grey box that pulses or shimmers where content is to come. @param {Element} element */
  function isSkeleton(element) {
    if (element.firstChild || element.clientWidth < 48 || element.clientHeight < 8 || element.matches("img, input, textarea, canvas, video, iframe")) return false;
    const { position, backgroundColor, backgroundImage } = getComputedStyle(element);
    const colours = [...`${backgroundColor} ${backgroundImage}`.matchAll(/rgba?\((\d+), (\d+), (\d+)(, 0\))?/g)].filter((found) => !found[4]).map((found) => found.slice(1, 4).map(Number));
    const isGrey = colours.length > 0 && !backgroundImage.includes("url(") && colours.every((parts) => Math.max(...parts) - Math.min(...parts) < 32);
    const holder = parentOf(element);
    const pulses = () => animatedForever(element) || animatedForever(element, "::after") || (holder && !holder.textContent?.trim() && animatedForever(holder));
    return isGrey && !/absolute|fixed/.test(position) && pulses();
  }

  /** Boxes are in the frame's window. */
  return function spinners() {
    const found = [];
    for (const element of all("*")) {
      if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || !isSpinner(element) || isMasked(element)) continue;
      const { x, y, width, height } = element.getBoundingClientRect();
      const inSight = x + width + scrollX > 0 && y + height + scrollY > 0;
      if (width > 2 && height > 2 && inSight && found.push({ detail: describe(element), rect: { x, y, width, height } }) === 5) break;
    }
    return found;
  };
}
