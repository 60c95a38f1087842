// One load of one page, and its shots.

/** @import { Task, Outcome } from "../protocol.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Tab } from "../session/tab.js" */
/** @import { Tabs } from "../session/tabs.js" */
import { sweep } from "../evidence/index.js";
import { explore } from "../explore/index.js";
import { Failure, failureOf } from "../failure.js";
import { requireArrival } from "../proof/arrival.js";
import { awaitContent } from "../proof/loading.js";
import { photograph } from "./camera.js";
import { arrive, load } from "./load.js";
import { Output } from "./output.js";
import { layOutWhole, reveal } from "./reveal.js";
import { settle } from "./settle.js";
import { EVIDENCE_TIME, shoot } from "./shoot.js";

/** How often a page's shots are begun again because it loaded another document in the middle of them. */
const MAX_RESTARTS = 2;

/**
 * @param {Tabs} tabs
 * @param {Session} session
 * @param {Task} task
 * @returns {Promise<Outcome>}
 */
export async function visit(tabs, session, task) {
  for (let again = false; ; again = true) {
    const output = new Output(session.driver, task);
    let orphaned = false;
    try {
      await tabs.use(session, task, (tab) =>
        capturePage(tab, task, output).catch(async (error) => {
          orphaned = tab.orphaned;
          await output.fail(tab, tab.explain(error));
          throw error;
        }),
      );
    } catch (error) {
      // When the whole browser dies, the pages that were open are most likely not to blame.
      const recorded = output.outcome().failure !== null;
      if (!again && (orphaned || !recorded)) continue;
      if (!recorded) throw error;
    }
    if (task.explore && !output.outcome().failure) await explore(session, output, task.explore);
    return output.outcome();
  }
}

/**
 * @param {Tab} tab
 * @param {Task} task
 * @param {Output} output
 */
async function capturePage(tab, task, output) {
  const endVideo = await output.record(tab);
  tab.received.forget();
  let pending = await load(tab, task);
  for (let restarts = 0; ; restarts++) {
    const { arrivals } = tab.traffic;
    const [taken] = await Promise.allSettled([takeShots(tab, task, output, pending)]);
    if (tab.traffic.arrivals === arrivals || restarts === MAX_RESTARTS) {
      if (taken.status === "rejected") throw taken.reason;
      break;
    }
    [output.shots, tab.patches] = [[], []];
    pending = await arrive(tab, task);
  }

  tab.stubs.requireUsed();
  const [first] = output.shots;
  await endVideo();
  if (!task.reload) await output.addReceived(tab, first);
  first.api = await keepReplies(tab, output);
  if (task.sweep) first.sweep = await sweepWidths(tab, output, task.sweep);
  await output.addErrors(tab, first);
}

/**
 * @param {Tab} tab
 * @param {Task} task
 * @param {Output} output
 * @param {import("../protocol.js").Pending[]} pending What loading left.
 */
async function takeShots(tab, task, output, pending) {
  const { page } = tab;
  const verify = (/** @type {import("../proof/types.js").Survey} */ seen) => requireArrival(tab, seen, task.url);
  const whole = task.fullPage || task.element !== null;
  const positions = whole || task.scrollPositions.length ? task.scrollPositions : [0];
  /** A page that never settles has had its time; it is not waited for in full at each later stage. */
  const resettle = async () => {
    if (pending.some(({ kind }) => kind !== "change")) tab.task = { ...task, settleTimeout: Math.min(task.settleTimeout, 500) };
    pending = await settle(tab);
  };
  if (whole || task.scrollPositions.length) await reveal(tab, output, resettle);
  // What is loaded on scrolling may be slow too.
  if (pending.length) ({ pending } = await awaitContent(tab, pending));

  if (whole) {
    await layOutWhole(tab, resettle);
    const subject = task.element ? { element: task.element } : "document";
    const shot = await shoot(tab, output, { id: task.stem, subject, pending, last: !positions.length, verify });
    [shot.element, tab.patches] = [task.element ?? undefined, []];
    if (positions.length || task.sweep) await tab.answer(page.evaluate(() => window.__sightline.scroll.restore()));
  }
  for (const [index, position] of positions.entries()) {
    if (task.scrollPositions.length) {
      await tab.answer(page.evaluate((to) => window.__sightline.scroll.to(to), position));
      await resettle();
    }
    const id = `${task.stem}--scroll-${String(position).replace("%", "pct")}`;
    const shot = await shoot(tab, output, { id, subject: "window", pending, last: index === positions.length - 1, verify });
    shot.scroll = position;
  }
}

/**
 * @param {Tab} tab
 * @param {Output} output
 */
async function keepReplies({ task, session, driver }, output) {
  const kept = [];
  for (const [index, { path, url }] of task.api.entries()) {
    try {
      const { status, body } = await session.fetch(url, task.timeout);
      if (status >= 300) throw new Error(`it answered ${status}`);
      const json = await new Response(body).json().then(() => body, () => Promise.reject(new Error("its reply is not JSON")));
      kept.push({ path: driver.redactor.text(path), file: await output.writeJson(`api/${task.stem}-${index + 1}.json`, json) });
    } catch (error) {
      throw new Failure("ApiFailed", `${path}, of the page's api, could not be kept: ${failureOf(error).message}`);
    }
  }
  return kept;
}

/**
 * @param {Tab} tab
 * @param {Output} output
 * @param {{from: number, to: number}} widths
 */
async function sweepWidths(tab, output, widths) {
  const { page, task } = tab;
  // A page may answer a new width only after a pause.
  await tab.releaseTimers();
  await tab.answer(page.evaluate(() => window.__sightline.scroll.to(0)));
  const screenshot = async (/** @type {import("../protocol.js").Rect} */ clip) => (await photograph(tab, clip)).png;
  const { json, files, notes } = await tab.answer(sweep(page, { ...widths, mask: task.mask, stem: `sweep/${task.stem}`, tolerances: tab.driver.plan.tolerances, screenshot }), 2 * EVIDENCE_TIME);
  for (const [name, png] of files) await output.write(name, png);
  notes.forEach((note) => output.note(note));
  return output.writeJson(`sweep/${task.stem}.json`, json);
}
