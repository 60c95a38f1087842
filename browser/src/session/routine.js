// The steps that make data before a capture, and remove it afterwards.

/** @import { Outcome, Task } from "../protocol.js" */
/** @import { Session } from "./session.js" */
import { Output } from "../shots/output.js";
import { settle } from "../shots/settle.js";
import { describe, perform } from "../shots/steps.js";
import { signInAgain } from "./sign-in-again.js";
import { Tab } from "./tab.js";

/** Long enough for a save that is put off for a moment. */
const HORIZON = 500;

/**
 * @param {Session} session
 * @param {Task} task
 */
export const setUp = (session, task) => run(session, task, { persists: false });

/**
 * A flow may have signed the role out. What one step could not remove is no reason to leave the rest.
 * @param {Session} session
 * @param {Task} task
 */
export async function cleanUp(session, task) {
  await signInAgain(session, task.viewport);
  return run(session, task, { persists: true });
}

/**
 * @param {Session} session
 * @param {Task} task
 * @param {{persists: boolean}} options Whether `request` steps are still sent after a failure. Those on the page never are.
 * @returns {Promise<Outcome>}
 */
async function run(session, task, { persists }) {
  const output = new Output(session.driver, task);
  const tab = await Tab.open(session, task, "login");
  /** @type {string[]} */
  const problems = [];
  /** @type {(place: string, work: () => Promise<unknown>) => Promise<boolean>} */
  const attempt = (place, work) => work().then(() => true, (error) => !problems.push(`${place}: ${tab.explain(error).message}`));
  try {
    tab.errors.includeDocument = true;
    const needsPage = task.steps.some(({ action }) => action !== "request");
    let hasPage = needsPage && (await attempt("its first page", () => tab.begin(task).then(() => settle(tab, { horizon: 0 }))));
    for (const [index, step] of task.steps.entries()) {
      const isRequest = step.action === "request";
      if ((problems.length && !persists) || !(isRequest || hasPage)) continue;
      const isDone = await attempt(`step ${index + 1} (${describe(step)})`, async () => {
        await perform(tab, step);
        if (!isRequest) await requireSaved(tab);
      });
      hasPage &&= isDone || isRequest;
    }
    if (problems.length) await output.fail(tab, { reason: "SetupFailed", message: `${task.page} failed at ${problems.join("; and at ")}` });
    else await tab.renewSession();
  } finally {
    await tab.close();
  }
  return output.outcome();
}

/** @param {Tab} tab */
async function requireSaved(tab) {
  await settle(tab, { horizon: HORIZON });
  const refused = tab.errors.take().requests.find(({ own, method }) => own && method !== "GET");
  if (refused) throw new Error(`${refused.method} ${refused.url.split("?")[0]} ${refused.status ? `was answered with ${refused.status}` : `failed: ${refused.error}`}`);
}
