/** @import { Task } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { Failure, failureOf } from "../failure.js";
import { requireArrival } from "../proof/arrival.js";
import { survey } from "../proof/content.js";
import { awaitContent } from "../proof/loading.js";
import { find } from "./find.js";
import { settle } from "./settle.js";

/**
 * Opens the task's page and waits until it is ready. Fails if what shows is not that page.
 * @param {Tab} tab
 * @param {Task} task
 * @param {{signInIsMeant?: boolean}} [flow]
 */
export async function load(tab, task, flow) {
  await tab.begin(task);
  return arrive(tab, task, flow);
}

/**
 * The same, for a document that is already on its way.
 * @param {Tab} tab
 * @param {Task} task
 * @param {{signInIsMeant?: boolean}} [flow]
 */
export async function arrive(tab, task, flow) {
  const awaited = [task.waitFor, task.element].filter((selector) => selector !== null);
  // Looking for an element lets the page's timers run, so the page first has the chance to show it without that.
  if (awaited.length && tab.skipsTime) await settle(tab, { limit: Math.min(task.settleTimeout, task.timeout) / 2 });
  // An error page lacks what the real one has, and is judged for what it is.
  const isRefused = () => (tab.traffic.status ?? 0) >= 400 && tab.traffic.status !== task.expectStatus;
  try {
    for (const selector of awaited) await find(tab, selector, task.timeout);
  } catch (error) {
    const timedOut = failureOf(error).reason === "WaitTimeout" && /^https?:/.test(tab.page.url());
    if (timedOut) await requireArrival(tab, await survey(tab), task.url);
    if (!timedOut || !isRefused()) throw error;
    if (task.element !== null) throw new Failure("WaitTimeout", `${task.url} was answered with ${tab.traffic.status}, so ${failureOf(error).message}`);
  }
  const settled = await settle(tab);
  if (!/^https?:/.test(tab.page.url())) throw new Failure("NavigationFailed", `${task.url} led to an address that did not load${tab.blockedHint()}`);
  const { pending } = await awaitContent(tab, settled, (seen) => requireArrival(tab, seen, task.url, flow));
  return pending;
}
