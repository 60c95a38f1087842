// Waits, by evidence, until a page has stopped loading and changing.

/** @import { Pending } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../failure.js";
import { obeyViewportTag } from "../session/phone.js";
import { dismiss, isNavigation } from "./find.js";
import { hide, inDocument, noteMasks } from "./masks.js";

const POLL = 15;
/** How long changes alone can hold up a shot. Some pages never stop. */
const RESTLESS = 3000;
/** How much of a page's time is skipped at most. Some timers set another for ever. */
const MAX_SKIPPED = 3000;
/** A page that shows the same banner again and again is left with it. */
const MAX_DISMISSALS = 10;
/** Beyond this, each look at a page takes seconds. */
const MAX_ELEMENTS = 200_000;

/**
 * Returns what was still pending at the bound; nothing, if the page settled.
 * @param {Tab} tab
 * @param {object} [options]
 * @param {number} [options.horizon] The longest timer to wait for.
 * @param {number} [options.quiet] How long the document must have been unchanged.
 * @param {number} [options.limit] How long to wait at most.
 * @returns {Promise<Pending[]>}
 */
export async function settle(tab, { horizon = 1000, quiet = 0, limit = tab.task.settleTimeout } = {}) {
  const deadline = Date.now() + limit;
  let [loadedAt, dismissals] = [Date.now(), 0];
  let skipped = 0;
  /** The traffic that there had been when time was first skipped. @type {number | undefined} */
  let trafficBefore;

  /** A timer that a conversation with the server depends on, such as a retry's, is not run before its time. */
  async function skipTime() {
    const { version, deferred } = tab.traffic;
    const early = (trafficBefore ??= version) === version && !deferred && !tab.traffic.pending().length;
    const skip = (/** @type {{horizon: number, early: boolean}} */ options) => window.__sightline.timers.skip(options, window.__sightline.watched.countChanges);
    skipped += Math.max(...(await tab.inFrames((frame) => frame.evaluate(skip, { horizon, early }))));
  }

  /** @returns {Promise<Pending[] | undefined>} Undefined to go on waiting. */
  async function look() {
    await tab.holdTimers();
    const late = Date.now() >= deadline;
    const maySkip = tab.skipsTime && skipped < MAX_SKIPPED && !late;
    // A request may never end, or end only after one that a timer makes.
    if (maySkip && Date.now() > deadline - limit / 2) await skipTime();
    const { version } = tab.traffic;
    if (tab.traffic.pending().length && !late) return void (loadedAt = Date.now());
    if (!late && (await obeyViewportTag(tab))) return undefined;
    const frames = await tab.inFrames((frame) => frame.evaluate(probe, { horizon, limit: MAX_ELEMENTS }));
    const elements = frames.reduce((sum, frame) => sum + frame.elements, 0);
    if (elements > MAX_ELEMENTS) throw new Failure("PageTooLarge", `the page has ${elements} elements, and the limit is ${MAX_ELEMENTS}. Capture it with less data.`);
    const requests = tab.traffic.pending();
    const loading = [...requests, ...frames.flatMap(({ pending }) => pending).filter(({ detail }) => !tab.stubs.holds(detail) && !requests.some((one) => one.detail === detail))];
    if (!late && (loading.length || tab.traffic.version !== version)) return void (loadedAt = Date.now());

    const moving = frames.find(({ moved, quietFor, tick }) => moved || quietFor < Math.max(quiet, tick * 1.5));
    const patient = !late && Date.now() - loadedAt < RESTLESS;
    const due = frames.some((frame) => frame.due);
    if (due && maySkip) return void (await skipTime(), (loadedAt = Date.now()));
    if (patient && (moving || (due && !tab.skipsTime))) return undefined;
    if (dismissals < MAX_DISMISSALS && (await dismiss(tab))) return void dismissals++;
    if ((await hide(tab)) && !late) return undefined;

    const spinners = await spinnersOf(tab);
    // With no timer and no connection, nothing is left that could take a spinner away.
    if (spinners.length && !late && !tab.stubs.simulated.has("waiting") && (tab.traffic.live || frames.some(({ alive }) => alive))) return void (await tab.releaseTimers(), await sleep(100));
    return [...spinners, ...loading.slice(0, 10), ...(moving ? [/** @type {const} */ ({ kind: "change", detail: moving.changed })] : [])];
  }

  for (; ; await sleep(POLL)) {
    const pending = await look().catch((error) => (isNavigation(error) && Date.now() < deadline + tab.task.timeout ? undefined : Promise.reject(error)));
    if (pending) return pending;
  }
}

/**
 * Runs in each frame. Embedded frames that are out of sight draw no frames, so only the top one waits for its next.
 * @param {{horizon: number, limit: number}} options
 */
async function probe({ horizon, limit }) {
  const { watched, still } = window.__sightline;
  const elements = watched.size();
  const [stopped, before] = [elements <= limit && still.hold(), watched.countChanges()];
  if (window === top && elements <= limit) await still.breathe();
  const state = watched.state(horizon);
  return { ...state, elements, moved: stopped || state.changes !== before || (window !== top && state.quietFor < 50) };
}

/**
 * @param {Tab} tab
 * @returns {Promise<Pending[]>}
 */
export async function spinnersOf(tab) {
  const found = await tab.inFrames(async (frame) => {
    await noteMasks(tab, frame);
    const spinners = await frame.evaluate(() => window.__sightline.spinners());
    const placed = spinners.map(async ({ detail, rect }) => (await inDocument(frame, [rect])).map((box) => ({ detail, rect: box })));
    return (await Promise.all(placed)).flat();
  });
  return found.flat().map((spinner) => ({ kind: "spinner", ...spinner }));
}
