// Looks behind a page's first screen: walks it with the Tab key, and takes a shot of each thing that it can open.

/** @import { Explore } from "../protocol.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Output } from "../shots/output.js" */
import { failureOf, seconds } from "../failure.js";
import { GuardedPage } from "./guarded-page.js";
import { walk } from "./keyboard.js";
import { choose } from "./openers.js";
import { captureState, undo } from "./states.js";

/** Exploring may take this many times the page's `timeout`. The counts are the usual bound, since they are the same in every run. */
const TIME_FACTOR = 4;

/**
 * Adds to the shots of a page that has been captured. What goes wrong here is a note, and never the page's failure.
 * @param {Session} session
 * @param {Output} output
 * @param {Explore} options
 */
export async function explore(session, output, { maxStates, keyboard }) {
  const { task } = output;
  const [closed] = output.shots;
  const [deadline, mostShots] = [Date.now() + task.timeout * TIME_FACTOR, output.shots.length + maxStates];
  /** @type {GuardedPage | undefined} */
  let page;
  let isUsed = false;

  async function discard() {
    await page?.close();
    page = undefined;
  }

  /**
   * Does `work` on a clean page.
   * @param {string} failed What to say if it fails.
   * @param {(page: GuardedPage) => Promise<unknown>} work
   */
  async function attempt(failed, work) {
    if (page && isUsed && !(await undo(page).catch(() => false))) await discard();
    page ??= await GuardedPage.open(session, task);
    isUsed = true;
    await work(page).catch((error) => {
      output.note(`${task.stem} ${failed}: ${failureOf(error).message}`);
      return discard();
    });
  }

  try {
    page = await GuardedPage.open(session, task);
    const openers = choose(await page.ask(() => window.__explore.openers.list()), session.driver.redactor);
    if (keyboard) await attempt("was not walked with the Tab key", async (clean) => (closed.keyboard = await walk(clean, output, deadline)));
    /** @type {Set<string>} */
    const taken = new Set();
    for (const opener of openers) {
      if (output.shots.length >= mostShots) break;
      if (Date.now() > deadline) return output.note(`${task.stem} was explored only in part, after ${seconds(task.timeout * TIME_FACTOR)}. Raise its \`timeout\`.`);
      await attempt(`has no shot with '${opener.label || opener.slug}' open`, (clean) => captureState(clean, output, opener, taken));
    }
  } catch (error) {
    output.note(`${task.stem} could not be explored: ${failureOf(error).message}`);
  } finally {
    await discard();
  }
}
