// Gathers the facts that the inspector judges.

/** @import { BrowserContext, Page } from 'playwright-core' */
/** @import { Part } from './frames.js' */
/** @import { EvidenceKind, Rect } from '../protocol.js' */
/** @import { PageEvidence } from './types.js' */

import { watchStyleSheets } from "./breakpoints.js";
import { ask, pageScript } from "./bundle.js";
import { MAX_ELEMENTS, MAX_FRAMES, readFrames } from "./frames.js";
import { Recent } from "./recent.js";
import { accessibilityTree } from "./tree.js";
import { violationsIn } from "./violations.js";

export { sweep } from "./sweep.js";

/** What focus changed on each kind of control, by the address of the page. @type {Recent<Record<string, string[]>>} */
const focusChanges = new Recent(32);

/**
 * Call once for a context, before its first page.
 * @param {BrowserContext} context
 * @param {{sweep: boolean}} options
 */
export async function prepare(context, { sweep }) {
  await context.addInitScript(pageScript);
  if (sweep) watchStyleSheets(context);
}

/**
 * @typedef {object} CollectOptions
 * @property {EvidenceKind[]} evidence
 * @property {Rect} clip The part of the document that the screenshot shows.
 * @property {string[]} mask
 * @property {(url: string) => boolean} excused Whether a request for this address was blocked or is to be ignored.
 * @property {boolean} last No further shot is taken of this page, so its focus may be moved.
 */

/**
 * Call right after a screenshot.
 * @param {Page} page
 * @param {CollectOptions} options
 * @returns {Promise<{json: string, tooMany: string | undefined}>} The shot's evidence file, and the limit that cut it short.
 */
export async function collect(page, { evidence, clip, mask, excused, last }) {
  const { layout, parts } = await readFrames(page.mainFrame(), clip, mask);
  /** @type {PageEvidence} */
  const facts = { gathered: evidence, layout };
  if (evidence.includes("layout")) Object.assign(facts, await assetsOf(parts, excused));
  if (evidence.includes("accessibility")) {
    facts.accessibility_tree = await accessibilityTree(page, mask.length > 0);
    facts.violations = await fromEach(parts, violationsIn);
  }
  if (evidence.includes("accessibility") && last) {
    // After a key press, browsers show focus as they do to someone who uses the keyboard.
    await page.keyboard.press("Shift");
    facts.focus = await fromEach(parts, probeFocus);
  }
  const excess = parts.length > MAX_FRAMES ? `${MAX_FRAMES} frames` : `${MAX_ELEMENTS} rendered elements`;
  return { json: JSON.stringify(facts), tooMany: layout.truncated ? `shows over ${excess}, and the rest were not inspected` : undefined };
}

/** @param {Part["frame"]} frame */
async function probeFocus(frame) {
  const known = focusChanges.get(frame.url()) ?? {};
  const probes = await ask(frame, "probeFocus", known);
  focusChanges.set(frame.url(), {
    ...known,
    ...Object.fromEntries(probes.map(({ kind, changes }) => [kind, changes])),
  });
  return probes.map(({ element, changes }) => ({ element, changes }));
}

/**
 * @param {Part[]} parts
 * @param {(url: string) => boolean} excused
 * @returns {Promise<PageEvidence>}
 */
async function assetsOf(parts, excused) {
  const assets = new Map(
    await Promise.all(
      parts.map(
        async ({ frame }) => /** @type {const} */ ([frame, await ask(frame, "readAssets").catch(ifGone(frame))]),
      ),
    ),
  );
  const images = await fromEach(parts, async (frame) => assets.get(frame)?.broken_images ?? []);
  return {
    broken_images: images.map((image) => ({ ...image, excused: image.url.startsWith("http") && excused(image.url) })),
    failed_fonts: [...assets.values()]
      .flatMap((found) => found?.failed_fonts ?? [])
      .map((font) => ({ ...font, excused: font.urls.some((url) => url.startsWith("http") && excused(url)) })),
    missing_glyphs: await fromEach(parts, async (frame) => assets.get(frame)?.missing_glyphs ?? []),
  };
}

/**
 * Gathers from every frame, and turns each frame's element indexes into those of the joined layout.
 * @template {{element: number}} Fact
 * @param {Part[]} parts
 * @param {(frame: Part['frame']) => Promise<Fact[]>} gather
 */
async function fromEach(parts, gather) {
  const facts = [];
  for (const { frame, offset } of parts) {
    for (const fact of (await gather(frame).catch(ifGone(frame))) ?? [])
      facts.push({ ...fact, element: fact.element + offset });
  }
  return facts;
}

/**
 * Embedded frames come and go as they please; the page itself must answer.
 * @param {Part['frame']} frame
 */
function ifGone(frame) {
  return (/** @type {unknown} */ error) => {
    if (!frame.parentFrame()) throw error;
    return undefined;
  };
}
