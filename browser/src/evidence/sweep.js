// Measures a loaded page across a range of widths, and takes a few pictures that between them show every symptom.

/** @import { Page } from 'playwright-core' */
/** @import { Rect, Tolerances } from '../protocol.js' */
/** @import { Measured } from './page/symptoms.js' */
/** @import { SymptomKind, Sweep } from './types.js' */
import { breakpoints } from "./breakpoints.js";
import { ask } from "./bundle.js";
import { MAX_ELEMENTS, markMasks } from "./frames.js";

/** The widest gap between two measured widths. */
const STEP = 48;
/** Further widths measured to find where symptoms begin and end. */
const MAX_REFINEMENTS = 36;
const MAX_PICTURES = 12;
const MAX_PICTURE_HEIGHT = 8000;
/** Shown above and below the symptoms in a picture. */
const CONTEXT = 120;

/** @typedef {Map<number, Map<string, Measured>>} Samples The symptoms at each measured width. */
/** @typedef {{key: string, min: number, max: number, clear: Map<number, Measured>}} Span `clear` has the widths that show it well. */

/**
 * @param {Page} page
 * @param {{from: number, to: number, mask: string[], stem: string, tolerances: Tolerances, screenshot: (clip: Rect) => Promise<Buffer>}} options
 * @returns {Promise<{json: string, files: Map<string, Buffer>, notes: string[]}>}
 */
export async function sweep(page, { from, to, mask, stem, tolerances, screenshot }) {
  const frame = page.mainFrame();
  const original = page.viewportSize() ?? { width: to, height: 900 };
  await frame.evaluate(() => scrollTo({ top: 0, left: 0, behavior: "instant" }));
  await markMasks(frame, mask);
  await ask(frame, "readLayout", { x: 0, y: 0, limit: MAX_ELEMENTS });
  const starts = (await breakpoints(page)).filter((width) => width > from && width <= to);
  const restyles = await ask(frame, "hasContainerQueries");

  const resize = async (/** @type {number} */ width) => {
    await page.setViewportSize({ width, height: original.height });
    await ask(frame, "settle");
  };
  /** @type {Samples} */
  const samples = new Map();
  const measure = async (/** @type {number} */ width) => {
    await resize(width);
    const stretch = restyles ? width : starts.findLast((start) => start <= width);
    const symptoms = await ask(frame, "measureSymptoms", String(stretch), MAX_ELEMENTS, tolerances);
    samples.set(width, new Map(symptoms.map((symptom) => [symptom.key, symptom])));
  };
  for (const width of firstWidths(from, to, starts)) await measure(width);
  for (let left = MAX_REFINEMENTS, width; left > 0 && (width = nextWidth(samples)); left--) await measure(width);

  const spans = spansOf(samples);
  const { chosen, unseen } = choosePictures(spans);
  const files = new Map();
  const views = [];
  for (const [width, symptoms] of chosen) {
    await resize(width);
    const y = Math.max(0, Math.floor(Math.min(...symptoms.map(({ top }) => top)) - CONTEXT));
    const layout = await ask(frame, "readLayout", { x: 0, y, limit: MAX_ELEMENTS, numbered: true });
    const bottom = Math.min(
      layout.document[3],
      y + MAX_PICTURE_HEIGHT,
      Math.max(...symptoms.map(({ bottom }) => bottom)) + CONTEXT,
    );
    if (bottom <= y) continue;
    const file = files.has(`${stem}-${width}.png`) ? `${stem}-${width}-${y}.png` : `${stem}-${width}.png`;
    files.set(file, await screenshot({ x: 0, y, width, height: Math.ceil(bottom - y) }));
    views.push({ width, file, layout });
  }
  await resize(original.width);

  const symptoms = spans.map(({ key, min, max }) => {
    const [kind, ...nodes] = key.split(" ");
    return { kind: /** @type {SymptomKind} */ (kind), nodes: nodes.map(Number), min, max };
  });
  const notes = unseen
    ? [`The sweep of ${page.url()} stopped at ${MAX_PICTURES} pictures, so some widths were measured but not judged.`]
    : [];
  return { json: JSON.stringify(/** @satisfies {Sweep} */ ({ views, symptoms })), files, notes };
}

/**
 * Both ends of every stretch between breakpoints, and even steps within it.
 * @param {number} from
 * @param {number} to
 * @param {number[]} starts
 */
function firstWidths(from, to, starts) {
  return [from, ...starts].flatMap((start, index) => {
    const span = (starts[index] ?? to + 1) - 1 - start;
    const steps = Math.ceil(span / STEP);
    return Array.from({ length: steps + 1 }, (_, step) => start + Math.round((span * step) / (steps || 1)));
  });
}

/**
 * The middle of the widest gap across which the symptoms differ.
 * @param {Samples} samples
 */
function nextWidth(samples) {
  const sorted = [...samples].sort(([a], [b]) => a - b);
  let [best, widest] = [0, 1];
  for (let index = 1; index < sorted.length; index++) {
    const [[low, before], [high, after]] = [sorted[index - 1], sorted[index]];
    const differ = before.size !== after.size || [...before.keys()].some((key) => !after.has(key));
    if (differ && high - low > widest) [best, widest] = [(low + high) >> 1, high - low];
  }
  return best;
}

/**
 * @param {Samples} samples
 * @returns {Span[]} Each unbroken run of widths at which a symptom was measured.
 */
function spansOf(samples) {
  /** @type {Span[]} */
  const spans = [];
  /** @type {Map<string, Span>} */
  let open = new Map();
  for (const [width, symptoms] of [...samples].sort(([a], [b]) => a - b)) {
    const continued = new Map();
    for (const [key, symptom] of symptoms) {
      const span = open.get(key) ?? spans[spans.push({ key, min: width, max: width, clear: new Map() }) - 1];
      span.max = width;
      span.clear.set(width, symptom);
      continued.set(key, span);
    }
    open = continued;
  }
  for (const span of spans) {
    const peak = Math.max(...[...span.clear.values()].map(({ amount }) => amount));
    span.clear = new Map([...span.clear].filter(([, { amount }]) => amount >= Math.min(peak * 0.7, 16)));
  }
  return spans;
}

/**
 * Greedily, the widths that show the most spans not yet shown.
 * @param {Span[]} spans
 */
function choosePictures(spans) {
  /** @type {[number, Measured[]][]} */
  const chosen = [];
  while (spans.length && chosen.length < MAX_PICTURES) {
    /** @type {Map<number, Measured[]>} */
    const shown = new Map();
    for (const [width, symptom] of spans.flatMap(({ clear }) => [...clear])) {
      if (!shown.get(width)?.push(symptom)) shown.set(width, [symptom]);
    }
    const worth = (/** @type {Measured[]} */ symptoms) =>
      symptoms.reduce((sum, { amount }) => sum + Math.min(amount, 16), 0);
    const [width, symptoms] = [...shown].reduce((best, next) => (worth(next[1]) > worth(best[1]) ? next : best));
    const top = symptoms.reduce((least, symptom) => Math.min(least, symptom.top), Infinity);
    const fits = (/** @type {Measured | undefined} */ symptom) =>
      symptom && symptom.top < top + MAX_PICTURE_HEIGHT - 4 * CONTEXT;
    chosen.push([width, symptoms.filter(fits)]);
    spans = spans.filter(({ clear }) => !fits(clear.get(width)));
  }
  return { chosen, unseen: spans.length };
}
