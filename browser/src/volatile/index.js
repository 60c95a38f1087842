// A second picture of a shot, with stand-ins for the text that differs on every visit. Comparing such pictures ignores
// that text and whatever it pushes about, but not its style.

/** @import { Take } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
/** @import { Subject } from "../shots/camera.js" */
/** @import { Output } from "../shots/output.js" */
import { readFrames } from "../evidence/frames.js";
import { photograph } from "../shots/camera.js";
import { recogniser } from "./recognise.js";

/** A clock that ticks during the picture writes the true time into it, so the picture is taken again. */
const MAX_TRIES = 3;

/**
 * Says whether the page has any such text.
 * @param {Tab} tab
 */
async function swap(tab) {
  const { plan, redactor } = tab.driver;
  const swapped = await tab.inFrames(async (frame) => {
    /** @type {[string, [string, boolean][]]} */
    const [language, runs] = JSON.parse(await frame.evaluate(() => window.__sightline.text.read()));
    const spansIn = recogniser([language, plan.locale]);
    /** @type {[number, import("./recognise.js").Span[]][]} */
    const found = runs.map(([text, marked], run) => [run, spansIn(text, marked)]);
    // A secret with a part swapped would no longer be known, and painted over.
    const safe = found.filter(([run, spans]) => spans.length && redactor.text(runs[run][0]) === runs[run][0]);
    return frame.evaluate((all) => window.__sightline.text.swap(all), safe);
  });
  return swapped.includes(true);
}

/**
 * @param {Tab} tab
 * @param {Subject} subject
 */
async function neutralPicture(tab, subject) {
  if (!(await swap(tab))) return undefined;
  const picture = await photograph(tab, subject);
  const measured = tab.driver.plan.evidence.length ? await tab.answer(readFrames(tab.page.mainFrame(), picture.clip, tab.task.mask)) : undefined;
  return { ...picture, layout: measured?.layout };
}

/**
 * Undefined if the shot shows no such text. The page is left as it was.
 * @param {Tab} tab
 * @param {Output} output
 * @param {{id: string, subject: Subject, png: Buffer, restless: boolean}} shot
 * @returns {Promise<Take | undefined>}
 */
export async function takeNeutral(tab, output, shot) {
  if (tab.skipsTime) return tryNeutral(tab, output, shot);
  // In a flow or a test, time runs. On a busy machine, an age that is written anew each second would outrun every try.
  await tab.inFrames((frame) => frame.evaluate(() => window.__sightline.timers.hold(true)));
  try {
    return await tryNeutral(tab, output, shot);
  } finally {
    await tab.inFrames((frame) => frame.evaluate(() => window.__sightline.timers.release()));
  }
}

/** @type {typeof takeNeutral} */
async function tryNeutral(tab, output, { id, subject, png, restless }) {
  for (let tries = 1; ; tries++) {
    const taken = await neutralPicture(tab, subject);
    if (!taken) return undefined;
    const stirred = await tab.inFrames((frame) => frame.evaluate(() => window.__sightline.text.restore()));
    // A page that measures its own text needs a frame to do so again.
    await tab.answer(tab.page.evaluate(() => window.__sightline.timers.frame()));
    if (stirred.includes(true) && !restless && tries < MAX_TRIES) continue;
    if (taken.png.equals(png)) return undefined;
    const evidence = taken.layout && (await output.writeJson(`evidence/${id}.neutral.json`, JSON.stringify({ layout: taken.layout })));
    return { file: await output.write(`${id}.neutral.png`, taken.png), evidence, masks: taken.masks };
  }
}
