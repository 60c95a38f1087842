/** @import { Tab } from "../session/tab.js" */
/** @import { Output } from "./output.js" */
import { tallest } from "./camera.js";
import { photographFrames } from "./frames.js";

/** How often a page may grow as its end is reached before it is taken to be endless. */
const MAX_GROWTHS = 5;
/** The same for a pane that grows as it is unrolled. */
const MAX_UNROLLS = 3;

/**
 * Scrolls to the end and back, so that whatever appears on scrolling has appeared.
 * @param {Tab} tab
 * @param {Output} output
 * @param {() => Promise<void>} resettle
 */
export async function reveal(tab, output, resettle) {
  const { page, task } = tab;
  const skipped = await tab.inFrames((frame) => frame.evaluate(() => window.__sightline.still.renderSkipped()));
  const extent = () => tab.answer(page.evaluate(() => window.__sightline.scroll.extent()));
  const start = await extent();
  const limit = tallest(task.viewport.width, task.viewport.scale);
  let [reached, end] = [0, start.reacts ? start.end : 0];
  for (let growths = 0; end > reached && reached < limit; growths++) {
    if (growths > MAX_GROWTHS) {
      output.note(`${task.stem} grows whenever its end is reached; it was captured after growing ${growths} times.`);
      break;
    }
    reached = Math.min(end, limit);
    await tab.answer(page.evaluate((to) => window.__sightline.scroll.tour(to), reached), 60_000);
    await resettle();
    ({ end } = await extent());
  }
  if (!reached && !start.top && !skipped.includes(true)) return;
  await tab.answer(page.evaluate(() => window.__sightline.scroll.to(0)));
  await resettle();
}

/**
 * Lays the page out for a shot of its whole length.
 * @param {Tab} tab
 * @param {() => Promise<void>} resettle
 */
export async function layOutWhole(tab, resettle) {
  const { page } = tab;
  for (let growths = 0; growths < MAX_UNROLLS && (await tab.answer(page.evaluate(() => window.__sightline.scroll.unroll()))); growths++) await resettle();
  tab.patches = await photographFrames(tab, resettle);
  await tab.answer(page.evaluate(() => window.__sightline.scroll.complete()));
}
