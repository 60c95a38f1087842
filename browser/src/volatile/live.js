// Marks what the spec's `byLayout` names, so that the layout says which elements hold live data.

/** @import { Tab } from "../session/tab.js" */
import { locateWithin } from "../shots/selectors.js";

/** @param {Tab} tab */
export async function markLive(tab) {
  /** @param {Element[]} elements */
  const mark = (elements) => window.__sightline.watched.quietly(() => elements.forEach((one) => one.toggleAttribute("data-sightline-live", true)));
  if (tab.task.byLayout.length) await tab.inFrames((frame) => Promise.all(tab.task.byLayout.map((selector) => locateWithin(frame, selector).evaluateAll(mark))));
}
