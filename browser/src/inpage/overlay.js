/** @import { Rect } from "../protocol.js" */
/** @import { Watched } from "./index.js" */

/**
 * Measures what must not be seen, and paints over it.
 * @param {Watched} watched
 */
export function covering({ all, roots, parentOf, quietly }) {
  /** @type {HTMLElement | undefined} */
  let overlay;

  /**
   * The part of `box` that the ancestors of `element` let show, in the frame's window.
   * @param {Element} element
   * @param {DOMRect} box
   * @returns {Rect[]}
   */
  function showing(element, { left, top, right, bottom }) {
    let position = getComputedStyle(element).position;
    for (let holder = parentOf(element); holder && holder !== document.body && position !== "fixed"; holder = parentOf(holder)) {
      const style = getComputedStyle(holder);
      if (position === "absolute" && style.position === "static") continue;
      position = style.position;
      if (style.overflow === "visible" || /^(inline|contents)$/.test(style.display)) continue;
      const edge = holder.getBoundingClientRect();
      if (style.overflowX !== "visible") [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      if (style.overflowY !== "visible") [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
    }
    return right > left && bottom > top ? [{ x: left, y: top, width: right - left, height: bottom - top }] : [];
  }

  /** @param {Element} element */
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const fields = () => /** @type {HTMLInputElement[]} */ (all("input:not([type=password], [type=hidden], [data-sightline-secret]), textarea"));

  return {
    /** @param {Element[]} elements */
    boxesOf: (elements) =>
      elements.flatMap((element) => {
        if (getComputedStyle(element).display !== "contents") return isShown(element) ? showing(element, element.getBoundingClientRect()) : [];
        const contents = new Range();
        contents.selectNodeContents(element);
        return showing(element, contents.getBoundingClientRect());
      }),

    /** All the text that the frame could show. Secrets are looked for outside, so that no page is told one. */
    text: () => [document.body?.textContent, ...[...roots].map((root) => root.textContent), ...fields().map(({ value }) => value)].join("\n"),

    boxesOfPasswords() {
      const isPassword = (/** @type {HTMLInputElement} */ { type, autocomplete, name, id }) =>
        type === "text" && /pass(word|wd|phrase)(?![-_]?(hint|reminder|length|policy))/i.test(`${autocomplete} ${name} ${id}`);
      const isReadable = (/** @type {HTMLInputElement} */ field) => isShown(field) && /^(none)?$/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
      return fields().filter((field) => field.value && isPassword(field) && isReadable(field)).flatMap((field) => showing(field, field.getBoundingClientRect()));
    },

    /** @param {string[]} texts */
    boxesOfText(texts) {
      const holding = fields().filter((field) => isShown(field) && texts.some((text) => field.value.includes(text)));
      const boxes = holding.flatMap((field) => showing(field, field.getBoundingClientRect()));
      for (const root of roots) {
        const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
        for (let node; (node = walker.nextNode()); ) {
          const [value, holder] = [node.nodeValue ?? "", node.parentElement ?? /** @type {ShadowRoot} */ (root).host];
          for (const text of texts) {
            for (let at = value.indexOf(text); at >= 0; at = value.indexOf(text, at + 1)) {
              const range = new Range();
              range.setStart(node, at);
              range.setEnd(node, at + text.length);
              boxes.push(...[...range.getClientRects()].flatMap((box) => showing(holder, box)));
            }
          }
        }
      }
      return boxes;
    },

    /**
     * Replaces the masks with these boxes of the document. They are in the top layer, so that they cover dialogs too.
     * @param {Rect[]} boxes
     * @param {import("../shots/frames.js").Patch[]} patches Pictures to paint beneath them.
     */
    async paint(boxes, patches) {
      // A canvas is no concern of the page's Content Security Policy.
      const decode = (/** @type {string} */ png) => createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const pictures = await Promise.all(patches.map(({ png }) => decode(png)));
      const canvasOf = (/** @type {ImageBitmap} */ picture) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
        canvas.getContext("2d")?.drawImage(picture, 0, 0);
        return canvas;
      };
      quietly(() => {
        overlay?.remove();
        if (!boxes.length && !patches.length) return;
        overlay = document.documentElement.appendChild(document.createElement("sightline-mask"));
        overlay.style.cssText = "all: initial; position: absolute; left: 0; top: 0; pointer-events: none";
        overlay.popover = "manual";
        overlay.showPopover();
        const origin = overlay.getBoundingClientRect();
        for (const [index, { x, y, width, height }] of [...patches.map(({ box }) => box), ...boxes].entries()) {
          const { style } = overlay.appendChild(index < pictures.length ? canvasOf(pictures[index]) : document.createElement("sightline-mask"));
          const place = `left: ${x - origin.x - scrollX}px; top: ${y - origin.y - scrollY}px; width: ${width}px; height: ${height}px`;
          style.cssText = `all: initial; position: absolute; pointer-events: none; background: #f0f; ${place}`;
        }
      });
    },
  };
}
