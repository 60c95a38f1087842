// Images, fonts and glyphs that did not arrive.

/** @import { BrokenImage, FailedFont, MissingGlyphs } from '../types.js' */
import { scratchCanvas } from "./color.js";
import { latest, walked } from "./layout.js";
import { allRules } from "./media.js";

const MAX_GLYPH_TESTS = 1500;

/** @returns {Promise<{broken_images: Omit<BrokenImage, "excused">[], failed_fonts: Omit<FailedFont, "excused">[], missing_glyphs: MissingGlyphs[]}>} */
export async function readAssets() {
  return { broken_images: await brokenImages(), failed_fonts: failedFonts(), missing_glyphs: missingGlyphs() };
}

async function brokenImages() {
  const found = [];
  for (const [element, image] of walked.entries()) {
    if (!(image instanceof HTMLImageElement) || !image.complete || image.naturalWidth > 0 || !image.currentSrc)
      continue;
    // An SVG without a size of its own has no natural width either, but it decodes.
    const broken = await image.decode().then(
      () => false,
      () => true,
    );
    if (broken) found.push({ element, url: image.currentSrc.slice(0, 2000) });
  }
  return found;
}

function failedFonts() {
  const unquoted = (/** @type {string} */ family) => family.replace(/^["']|["']$/g, "");
  const failed = new Set(
    [...document.fonts].filter((face) => face.status === "error").map((face) => unquoted(face.family)),
  );
  const faces = failed.size ? allRules().filter((rule) => rule instanceof CSSFontFaceRule) : [];
  return [...failed].map((family) => ({
    family,
    urls: faces
      .filter((face) => unquoted(face.style.getPropertyValue("font-family")) === family)
      .flatMap((face) =>
        [...face.style.getPropertyValue("src").matchAll(/url\("(.*?)"\)/g)].flatMap(
          ([, url]) => URL.parse(url, face.parentStyleSheet?.href ?? document.baseURI)?.href.slice(0, 2000) ?? [],
        ),
      ),
  }));
}

/**
 * Clears all of a drawing but its outermost pixels.
 * @param {Uint32Array} pixels 32 to a row.
 */
function keepOutline(pixels) {
  const inked = [...pixels.keys()].filter((at) => pixels[at]);
  const [columns, rows] = [inked.map((at) => at % 32), inked.map((at) => at >> 5)];
  const [left, right, bottom] = [Math.min(...columns), Math.max(...columns), Math.max(...rows)];
  for (let row = rows[0] + 1; row < bottom; row++) pixels.fill(0, row * 32 + left + 1, row * 32 + right);
}

/** A character is missing if it is drawn exactly like one that no font has. */
function missingGlyphs() {
  /** @type {Map<string, string>} */
  const drawings = new Map();
  /** @type {(character: string, font: string, outline?: boolean) => string} */
  const draw = (character, font, outline = false) => {
    const key = character + font + outline;
    if (!drawings.has(key)) {
      const canvas = scratchCanvas();
      canvas.font = font;
      canvas.fillStyle = "black";
      canvas.fillText(character, 4, 20);
      const pixels = new Uint32Array(canvas.getImageData(0, 0, 32, 32).data.buffer);
      if (outline) keepOutline(pixels);
      drawings.set(key, pixels.some(Boolean) ? pixels.join() : "");
    }
    return drawings.get(key) ?? "";
  };
  /** @type {(text: string, css: () => CSSStyleDeclaration) => string[]} */
  const missingIn = (text, css) => {
    const unusual = new Set(text.match(/[^\0-\u024f\p{Z}\p{Cf}\p{M}]/gu));
    if (!unusual.size || drawings.size > MAX_GLYPH_TESTS) return [];
    const { fontStyle, fontWeight, fontFamily } = css();
    const font = `${fontStyle} ${fontWeight} 16px ${fontFamily}`;
    const box = draw("\u{10fffd}", font);
    if (box === draw("\u{10fffc}", font)) return [...unusual].filter((character) => box && draw(character, font) === box);
    // Firefox writes the character's number in the box, which is wider for six digits than for four.
    return [...unusual].filter((character) => draw(character, font, true) === draw(character.length > 1 ? "\u{10fffd}" : "\uffff", font, true));
  };
  return latest.elements.flatMap(({ tag, text, icon }, element) => {
    // Their characters are tested with their host's.
    if (tag === "::before" || tag === "::after") return [];
    const ofPseudo = (/** @type {string} */ pseudo) => {
      const css = getComputedStyle(walked[element], pseudo);
      return css.display === "none" ? [] : missingIn(css.content, () => css);
    };
    const missing = [
      ...missingIn(text ?? "", () => getComputedStyle(walked[element])),
      ...(icon ? ["::before", "::after"].flatMap(ofPseudo) : []),
    ];
    return missing.length ? [{ element, characters: missing.slice(0, 8).join("") }] : [];
  });
}
