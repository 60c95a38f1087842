/** @import { Tab } from "../session/tab.js" */
/** @import { Output } from "./output.js" */
import { tallest } from "./camera.js";

/** How often a page may grow as its end is reached before it is taken to be endless. */
const MAX_GROWTHS = 5;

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
