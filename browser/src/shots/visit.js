// One load of one page, and its shots.

/** @import { Job, Outcome } from "../protocol.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Tab } from "../session/tab.js" */
/** @import { Tabs } from "../session/tabs.js" */
import { sweep } from "../evidence/index.js";
import { Failure, failureOf } from "../failure.js";
import { requireArrival } from "../proof/arrival.js";
import { awaitContent } from "../proof/loading.js";
import { photograph } from "./camera.js";
import { load } from "./load.js";
import { Output } from "./output.js";
import { reveal } from "./reveal.js";
import { settle } from "./settle.js";
import { EVIDENCE_TIME, shoot } from "./shoot.js";

/**
 * @param {Tabs} tabs
 * @param {Session} session
 * @param {Job} job
 * @returns {Promise<Outcome>}
 */
export async function visit(tabs, session, job) {
  for (let again = false; ; again = true) {
    const output = new Output(session.driver, job);
    let orphaned = false;
    try {
      await tabs.use(session, job, (tab) =>
        capturePage(tab, job, output).catch(async (error) => {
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
    return output.outcome();
  }
}

/**
 * @param {Tab} tab
 * @param {Job} job
 * @param {Output} output
 */
async function capturePage(tab, job, output) {
  const { page } = tab;
  const endVideo = await output.record(tab);
  const verify = (/** @type {import("../proof/types.js").Survey} */ seen) => requireArrival(tab, seen, job.url);
  let pending = await load(tab, job);
  const whole = job.fullPage || job.element !== null;
  const positions = whole || job.scrollPositions.length ? job.scrollPositions : [0];
  /** A page that never settles has had its time; it is not waited for in full at each later stage. */
  const resettle = async () => {
    if (pending.some(({ kind }) => kind !== "change")) tab.job = { ...job, settleTimeout: Math.min(job.settleTimeout, 500) };
    pending = await settle(tab);
  };
  if (whole || job.scrollPositions.length) await reveal(tab, output, resettle);
  // What is loaded on scrolling may be slow too.
  if (pending.length) ({ pending } = await awaitContent(tab, pending));

  if (whole) {
    const unrolled = await tab.answer(page.evaluate(() => (window.__sightline.scroll.concealParked(), window.__sightline.scroll.unroll())));
    if (unrolled) await resettle();
    const subject = job.element ? { element: job.element } : "document";
    const shot = await shoot(tab, output, { id: job.stem, subject, pending, last: !positions.length, verify });
    shot.element = job.element ?? undefined;
    if (positions.length || job.sweep) await tab.answer(page.evaluate(() => window.__sightline.scroll.restore()));
  }
  for (const [index, position] of positions.entries()) {
    if (job.scrollPositions.length) {
      await tab.answer(page.evaluate((to) => window.__sightline.scroll.to(to), position));
      await resettle();
    }
    const id = `${job.stem}--scroll-${String(position).replace("%", "pct")}`;
    const shot = await shoot(tab, output, { id, subject: "window", pending, last: index === positions.length - 1, verify });
    shot.scroll = position;
  }

  const [first] = output.shots;
  await endVideo();
  first.api = await keepReplies(tab, output);
  if (job.sweep) first.sweep = await sweepWidths(tab, output, job.sweep);
  output.addErrors(tab, first);
}

/**
 * @param {Tab} tab
 * @param {Output} output
 */
async function keepReplies({ job, session, driver }, output) {
  const kept = [];
  for (const [index, { path, url }] of job.api.entries()) {
    try {
      const { status, body } = await session.fetch(url, job.timeout);
      if (status >= 300) throw new Error(`it answered ${status}`);
      const json = await new Response(body).json().then(() => body, () => Promise.reject(new Error("its reply is not JSON")));
      kept.push({ path: driver.redactor.text(path), file: await output.writeJson(`api/${job.stem}-${index + 1}.json`, json) });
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
  const { page, job } = tab;
  await tab.answer(page.evaluate(() => window.__sightline.scroll.to(0)));
  const screenshot = async (/** @type {import("../protocol.js").Rect} */ clip) => (await photograph(tab, clip)).png;
  const { json, files, notes } = await tab.answer(sweep(page, { ...widths, mask: job.mask, stem: `sweep/${job.stem}`, tolerances: tab.driver.plan.tolerances, screenshot }), 2 * EVIDENCE_TIME);
  for (const [name, png] of files) await output.write(name, png);
  notes.forEach((note) => output.note(note));
  return output.writeJson(`sweep/${job.stem}.json`, json);
}
