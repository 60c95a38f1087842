// The shape that a picture has of its own.

/**
 * A drawing keeps its shape in any box, and so does a bitmap with `object-fit`, so neither has a size here.
 * @param {Element} element
 * @returns {[number, number] | undefined}
 */
export function naturalSize(element) {
  const isImage = element instanceof HTMLImageElement;
  if (!isImage && !(element instanceof HTMLCanvasElement)) return undefined;
  if (getComputedStyle(element).objectFit !== "fill" || (isImage && isDrawing(element.currentSrc))) return undefined;
  return isImage ? [element.naturalWidth, element.naturalHeight] : [element.width, element.height];
}

/** @param {string} address */
function isDrawing(address) {
  if (address.startsWith("data:")) return address.startsWith("data:image/svg");
  const [request] = /** @type {{contentType?: string}[]} */ (performance.getEntriesByName(address));
  return /\.svgz?($|[?#])/i.test(address) || Boolean(request?.contentType?.includes("svg"));
}
