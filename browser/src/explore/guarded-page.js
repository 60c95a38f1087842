// A load of a page on which anything may be pressed. It has a context of its own, so nothing that the page stores
// meanwhile can be sent later.

/** @import { Pending, Task } from "../protocol.js" */
/** @import { Session } from "../session/session.js" */
import { Tab } from "../session/tab.js";
import { load } from "../shots/load.js";
import { locate } from "../shots/selectors.js";
import { settle } from "../shots/settle.js";
import { Guard } from "./guard.js";
import { exploringScript } from "./page/index.js";

/** Long enough for a menu's delay and its transition, and too short for a toast to go. */
const HORIZON = 500;
/** How long a page is given to answer a press, before it is asked why it takes longer. */
const ANSWER_TIME = 1500;

export class GuardedPage {
  /** What had not ended when the page was loaded. @type {Pending[]} */
  #neverEnds = [];
  #appearance = "";

  /**
   * @param {Session} session
   * @param {Task} task
   */
  static async open(session, task) {
    const guard = new Guard(session.driver.plan);
    const page = new GuardedPage(await Tab.open(session, task, "shots", guard), guard);
    await page.#load().catch(async (error) => {
      await page.tab.close();
      throw error;
    });
    return page;
  }

  /**
   * @param {Tab} tab
   * @param {Guard} guard
   */
  constructor(tab, guard) {
    this.tab = tab;
    this.guard = guard;
  }

  async #load() {
    const { tab } = this;
    await tab.context.addInitScript(exploringScript);
    this.#neverEnds = await load(tab, tab.task);
    await tab.renewSession();
    await this.guard.arm(tab);
    // A new tab has its pointer over the top left corner.
    await this.#rest();
    if (tab.task.element) await locate(tab.page, tab.task.element).evaluateAll(([scope]) => window.__explore.sight.limitTo(scope));
    this.#appearance = await this.ask(() => (window.__explore.sight.noteScrolling(), window.__explore.sight.appearance()));
  }

  /**
   * Runs `question` in the page.
   * @template A, T
   * @param {(argument: A) => T} question
   * @param {A} [argument]
   * @returns {Promise<Awaited<T>>}
   */
  ask(question, argument) {
    return this.tab.answer(this.tab.page.evaluate(/** @type {never} */ (question), argument));
  }

  /** Waits for the page's answer to a press, and returns what is newly pending. */
  async settle() {
    const isNew = (/** @type {Pending} */ one) => !this.#neverEnds.some(({ kind, detail }) => kind === one.kind && (kind === "change" || detail === one.detail));
    const { settleTimeout } = this.tab.task;
    const pending = await settle(this.tab, { horizon: HORIZON, limit: Math.min(ANSWER_TIME, settleTimeout) });
    const isSlow = !this.guard.stalled && pending.some(isNew);
    return (isSlow ? await settle(this.tab, { horizon: HORIZON }) : pending).filter((one) => one.kind === "change" || isNew(one));
  }

  /** Takes away the pointer and the focus, and scrolls back. */
  async #rest() {
    await this.tab.answer(this.tab.page.mouse.move(-1, -1));
    await this.ask(() => window.__explore.sight.rewind());
    await this.settle();
  }

  /** Whether the page, left alone, looks as it did at first. */
  async isClean() {
    if (this.guard.stalled) return false;
    await this.#rest();
    return !this.guard.stalled && (await this.ask(() => window.__explore.sight.appearance())) === this.#appearance;
  }

  async close() {
    await this.tab.renewSession().catch(() => {});
    await this.tab.close();
  }
}
