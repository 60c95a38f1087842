// One run of a flow, with a shot after each step.

/** @import { Condition, Task, Outcome, Pending, Shot } from "../protocol.js" */
/** @import { Session } from "../session/session.js" */
import { refuseDeadEnd, refuseOtherSite, requireArrival, showsMeantSignIn } from "../proof/arrival.js";
import { awaitContent } from "../proof/loading.js";
import { isSignInAddress, speaksOfSigningIn } from "../proof/sign-in.js";
import { Tab } from "../session/tab.js";
import { load } from "./load.js";
import { Output } from "./output.js";
import { settle } from "./settle.js";
import { shoot } from "./shoot.js";
import { describe, perform } from "./steps.js";

/** Long enough for a debounced search, and too short to wait until a toast has gone. */
const STEP_HORIZON = 500;
/** After the last shot, a save that was put off for this long is still waited for. */
const LAST_HORIZON = 3000;

/**
 * A flow may show a login on purpose. It then goes on to check or to fill in what it finds, and fails there if the login
 * has come unasked. Without such a step, a lost session would go unnoticed.
 * @param {Task["steps"]} steps Those from the present one on.
 */
function checksWhatShows(steps) {
  const namesContent = (/** @type {Condition} */ { selector, text, url }) => selector !== undefined || text !== undefined || speaksOfSigningIn(url ?? "");
  const needsPage = (/** @type {Task["steps"][number]} */ step) =>
    !step.optional && (step.action === "fill" || ((step.action === "expect" || step.action === "wait") && step.visible !== false && step.count !== 0 && namesContent(step)));
  return steps.some(needsPage);
}

/**
 * Waits for what a step began, and fails if it has led away from the application.
 * @param {Tab} tab
 * @param {number} index
 * @param {Pending[]} settled
 */
async function conclude(tab, index, settled) {
  const { task, session } = tab;
  const step = task.steps[index];
  const isVisitor = session.role.login === null;
  const { pending, seen } = await awaitContent(tab, settled);
  if (step.action === "goto") {
    await requireArrival(tab, seen, step.url, { signInIsMeant: isVisitor && checksWhatShows(task.steps.slice(index)) });
  } else if (/^https?:/.test(tab.page.url())) {
    // A flow that began at the sign-in has no reason to be there still, once it has sent the form.
    const hasSent = /click|press/.test(step.action) && task.steps.slice(0, index).some(({ action }) => action === "fill");
    await showsMeantSignIn(tab, seen, hasSent && isSignInAddress(task.url) ? tab.driver.plan.target : task.url, checksWhatShows(task.steps.slice(index)) || (isVisitor && !hasSent && speaksOfSigningIn(describe(step))));
    refuseDeadEnd(tab, `the step ${describe(step)}`);
    // A flow may pass through a provider's site, and come back.
    if (index === task.steps.length - 1) refuseOtherSite(tab, `the step ${describe(step)}`);
  }
  return pending;
}

/**
 * @param {Session} session
 * @param {Task} task
 * @returns {Promise<Outcome>}
 */
export async function runFlow(session, task) {
  const output = new Output(session.driver, task);
  const tab = await Tab.open(session, task, "shots");
  const { redactor } = session.driver;
  tab.errors.includeDocument = true;

  /**
   * @param {number} step
   * @param {Pending[]} pending
   * @param {{description: string, error: string | null, started_at: string}} action
   */
  async function record(step, pending, { description, error, started_at }) {
    const finished_at = new Date().toISOString();
    const shot = await shoot(tab, output, { id: `${task.stem}--step-${String(step).padStart(2, "0")}`, subject: "window", pending, last: false });
    const scroll = await tab.answer(tab.page.evaluate(() => Math.round(scrollY)));
    const unreached = error ? task.steps.slice(step).map((later) => describe(later)) : [];
    const action = { ...redactor.value({ description, value: tab.entered, error, unreached }), started_at, finished_at };
    Object.assign(shot, /** @satisfies {Partial<Shot>} */ ({ flow: task.page, step, scroll, action }));
    // A document that was meant to be refused may stay for further steps.
    if (task.steps.slice(0, step).some(({ expectStatus }) => expectStatus !== null && expectStatus === shot.status)) shot.expected_status = shot.status ?? undefined;
    if (step === task.steps.length && !error) await awaitContent(tab, await settle(tab, { horizon: LAST_HORIZON, limit: pending.length ? 0 : task.settleTimeout }));
    await output.addErrors(tab, shot);
    await output.addReceived(tab, shot);
    if (step === 0) tab.trace.steps.push({ title: description, start: Date.parse(started_at), end: Date.parse(finished_at) });
    tab.trace.amend({ picture: { png: await output.read(shot.file), url: shot.url }, console: shot.console });
    if (error && shot.action) shot.action.trace = await output.keepTrace(tab);
  }

  const endVideo = await output.record(tab);
  try {
    const started_at = new Date().toISOString();
    const pending = await load(tab, task, { signInIsMeant: session.role.login === null && checksWhatShows(task.steps) });
    await record(0, pending, { description: describe({ action: "goto", url: task.url }), error: null, started_at });
    for (const [index, step] of task.steps.entries()) {
      const action = { description: describe(step), error: /** @type {string | null} */ (null), started_at: new Date().toISOString() };
      try {
        if (!(await perform(tab, step))) action.description += " (skipped)";
      } catch (error) {
        action.error = tab.explain(error).message;
      }
      const settled = await settle(tab, { horizon: STEP_HORIZON });
      await record(index + 1, action.error ? settled : await conclude(tab, index, settled), action);
      if (action.error) break;
      if (index === task.steps.length - 1) tab.stubs.requireUsed();
    }
    await tab.renewSession();
  } catch (error) {
    await output.fail(tab, tab.explain(error));
  } finally {
    await endVideo();
    await tab.close();
  }
  return output.outcome();
}
