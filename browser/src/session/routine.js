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
 * @returns {Promise<Outcome>}
 */
export async function setUp(session, task) {
  const output = new Output(session.driver, task);
  const tab = await Tab.open(session, task, "login");
  const needsPage = task.steps.some(({ action }) => action !== "request");
  let place = "its first page";
  try {
    tab.errors.includeDocument = true;
    if (needsPage) await tab.begin(task).then(() => settle(tab, { horizon: 0 }));
    for (const [index, step] of task.steps.entries()) {
      place = `step ${index + 1} (${describe(step)})`;
      await perform(tab, step);
      if (needsPage) await requireSaved(tab);
    }
    await tab.renewSession();
  } catch (error) {
    await output.fail(tab, { reason: "SetupFailed", message: `${task.page} failed at ${place}: ${tab.explain(error).message}` });
  } finally {
    await tab.close();
  }
  return output.outcome();
}

/**
 * A flow may have signed the role out.
 * @param {Session} session
 * @param {Task} task
 */
export async function cleanUp(session, task) {
  await signInAgain(session, task.viewport);
  return setUp(session, task);
}

/** @param {Tab} tab */
async function requireSaved(tab) {
  await settle(tab, { horizon: HORIZON });
  const refused = tab.errors.take().requests.find(({ own, method }) => own && method !== "GET");
  if (refused) throw new Error(`${refused.method} ${refused.url.split("?")[0]} ${refused.status ? `was answered with ${refused.status}` : `failed: ${refused.error}`}`);
}
