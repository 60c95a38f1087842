// How much a page shows: the evidence that its content has come.

/** @import { Frame } from "playwright-core" */
/** @import { Pending } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
/** @import { Fill, Region, Survey } from "./types.js" */
import { isOwn } from "../network/patterns.js";
import { isShown } from "../shots/find.js";
import { noteMasks } from "../shots/masks.js";

/** A sentence, two items, a form or a picture is content. Beside a vacancy or a spinner, an introduction is not, and it takes more. */
const CONTENT = { words: 8, items: 2, fields: 2, pictures: 1 };
const CONTENT_BESIDE_VACANCY = { words: 60, items: 3, fields: 4, pictures: 3 };

/**
 * The page and the frames that it shows, as one.
 * @param {Tab} tab
 * @returns {Promise<Survey>}
 */
export async function survey(tab) {
  const hasMasks = tab.task.mask.length > 0;
  if (hasMasks) await tab.inFrames((frame) => noteMasks(tab, frame));
  const [main, ...embedded] = await tab.inFrames(async (frame) => {
    if (!(await isShown(frame)) || (hasMasks && (await isMasked(frame)))) return undefined;
    return { ...(await frame.evaluate(() => window.__sightline.survey())), own: !/^https?:/.test(frame.url()) || isOwn(tab.driver.plan, frame.url()) };
  });
  const whole = /** @type {Survey} */ (main);
  for (const { content, showsPassword, alive, own } of embedded.filter((one) => one !== undefined)) {
    whole.showsPassword ||= showsPassword;
    // An advertisement or a chat says nothing of whether the page has its own content.
    if (!own) {
      whole.content.marks++;
      continue;
    }
    for (const count of /** @type {const} */ (["words", "items", "pictures", "marks"])) whole.content[count] += content[count];
    whole.content.lines.push(...content.lines);
    whole.content.fields.push(...content.fields);
    whole.content.actions.push(...content.actions);
    whole.alive ||= alive;
  }
  return whole;
}

/**
 * @param {Frame} frame
 * @returns {Promise<boolean>}
 */
async function isMasked(frame) {
  const parent = frame.parentFrame();
  if (!parent) return false;
  return (await (await frame.frameElement()).evaluate((host) => window.__sightline.watched.isMasked(/** @type {Element} */ (host)))) || isMasked(parent);
}

/**
 * A page is no fuller than a dialog that covers it and is still loading.
 * @param {Pick<Survey, "content" | "dialog">} survey
 * @param {Pending[]} pending
 * @returns {Fill}
 */
export function fillOf({ content, dialog }, pending) {
  const spins = pending.some(({ kind }) => kind === "spinner");
  const fill = fillOfRegion(content, spins);
  return fill === "full" && spins && dialog && fillOfRegion(dialog, spins) !== "full" ? "sparse" : fill;
}

/**
 * @param {Region} region
 * @param {boolean} spins
 * @returns {Fill}
 */
function fillOfRegion({ words, items, pictures, marks, lines, fields, actions, vacancy, unmounted }, spins) {
  const enough = vacancy || spins ? CONTENT_BESIDE_VACANCY : CONTENT;
  if (pictures >= enough.pictures || words >= enough.words || items >= enough.items || fields.length >= enough.fields) return "full";
  // A toolbar, a logo or a line of small print may be left around a page that never came.
  if (unmounted && words < CONTENT.words && items + pictures + fields.length === 0 && !lines.some(({ kind }) => kind === "heading")) return "empty";
  const hasAny = words + items + pictures + marks + fields.length + actions.length > 0;
  return hasAny || (lines.length > 0 && !vacancy) ? "sparse" : "empty";
}

/**
 * A shot's `content` in the manifest.
 * @param {Tab} tab
 * @param {Survey} seen
 * @param {Pending[]} pending
 */
export function describeContent({ driver: { redactor } }, { mediaType, title, content, dialog, alerts }, pending) {
  const clip = (/** @type {string} */ text) => [...redactor.text(text).replace(/\p{Surrogate}/gu, "")].slice(0, 200).join("");
  const linesOf = (/** @type {Pick<Region, "lines">} */ { lines }) =>
    lines.filter(({ kind, code }) => kind !== "label" && !code).slice(0, 8).map(({ text, kind, alert }) => ({ text: clip(text), heading: kind === "heading", alert }));
  const { words, items, pictures, framed, vacancy } = content;
  return {
    media_type: mediaType,
    title: clip(title),
    fill: fillOf({ content, dialog }, pending),
    words,
    items,
    pictures,
    fields: content.fields.length,
    actions: content.actions.length,
    framed,
    vacancy: vacancy && clip(vacancy),
    lines: linesOf(content),
    alerts: linesOf({ lines: alerts }),
    dialog: dialog && dialog.fields.length === 0 ? linesOf(dialog).slice(0, 3) : [],
  };
}
