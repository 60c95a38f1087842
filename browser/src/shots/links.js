/** @import { Task } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { isSameSite } from "../proof/address.js";
import { load } from "./load.js";

/**
 * The links of a page as it is rendered, less those that are marked as downloads or as actions.
 * @param {Tab} tab
 * @param {Task} task
 */
export async function linksOf(tab, task) {
  await load(tab, task);
  const links = await tab.inFrames((frame) =>
    frame.evaluate(() => {
      const plain = "a[href]:not([download], [data-method], [data-turbo-method], [data-confirm], [data-turbo-confirm])";
      const anchors = window.__sightline.watched.all(plain).filter((link) => link instanceof HTMLAnchorElement);
      return anchors.map(({ href, textContent, ariaLabel, title }) => ({ url: href, text: `${textContent} ${ariaLabel ?? ""} ${title}`.trim().slice(0, 200) }));
    }),
  );
  // The target may have sent the browser on to https, or to www.
  const { target } = tab.driver.plan;
  const onTarget = (/** @type {string} */ url) => (URL.canParse(url) && isSameSite(target, url) ? new URL(target).origin + url.replace(/^\w+:\/\/[^/]*/, "") : url);
  return links.flat().map(({ url, text }) => ({ url: onTarget(url), text }));
}
