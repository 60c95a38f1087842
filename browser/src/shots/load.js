/** @import { Job } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { Failure, failureOf } from "../failure.js";
import { refuseLoginPage } from "../session/expiry.js";
import { find } from "./find.js";
import { settle } from "./settle.js";

/**
 * Opens the job's page and waits until it is ready.
 * @param {Tab} tab
 * @param {Job} job
 */
export async function load(tab, job) {
  await tab.begin(job);
  try {
    for (const selector of [job.waitFor, job.element]) if (selector) await find(tab, selector, job.timeout);
  } catch (error) {
    if (failureOf(error).reason === "WaitTimeout") await refuseLoginPage(tab, job.url);
    throw error;
  }
  const pending = await settle(tab);
  if (!/^https?:/.test(tab.page.url())) throw new Failure("NavigationFailed", `${job.url} led to an address that did not load${tab.blockedHint()}`);
  return pending;
}
