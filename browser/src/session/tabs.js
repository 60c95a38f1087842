// Tabs that are used for one page after another, which keeps their processes and caches warm.

/** @import { Task } from "../protocol.js" */
/** @import { Session } from "./session.js" */
import { totalmem } from "node:os";
import { Tab } from "./tab.js";

/** A tab is replaced after this many pages, so that whatever they leak does not add up. */
const MAX_VISITS = 30;
const MEMORY_PER_TAB = 512 * 2 ** 20;
/** What cannot be changed in a tab that is open. */
const FIXED = /** @type {const} */ (["scale", "touch", "mobile", "device"]);

const needsOwnTab = (/** @type {Task} */ { sweep, stubs }) => sweep !== null || stubs.length > 0;

export class Tabs {
  /** @type {Tab[]} */
  #idle = [];
  #busy = 0;

  /**
   * @param {number} cpus
   * @param {number} [most]
   */
  constructor(cpus, most = 8) {
    const memory = Math.min(process.constrainedMemory() || Infinity, totalmem());
    /** How many pages to work on at once: enough that one's waiting is another's turn. */
    this.limit = Math.max(1, Math.min(cpus + 1, most, Math.floor(memory / MEMORY_PER_TAB)));
  }

  /**
   * Lends a tab to `work`. A tab in which anything went wrong is not used again.
   * @template T
   * @param {Session} session
   * @param {Task} task
   * @param {(tab: Tab) => Promise<T>} work
   */
  async use(session, task, work) {
    this.#busy++;
    let tab;
    try {
      tab = this.#take(session, task) ?? (await Tab.open(session, task, "shots"));
      const result = await work(tab);
      await tab.renewSession();
      if (tab.visits < MAX_VISITS && !needsOwnTab(task) && (await tab.leave())) {
        this.#idle.push(tab);
        tab = undefined;
      }
      return result;
    } finally {
      this.#busy--;
      await tab?.close();
    }
  }

  /**
   * @param {Session} session
   * @param {Task} task
   */
  #take(session, task) {
    this.#idle = this.#idle.filter((tab) => !tab.orphaned);
    const fits = (/** @type {Tab} */ tab) => tab.session === session && !tab.crashed && FIXED.every((key) => tab.task.viewport[key] === task.viewport[key]);
    const at = needsOwnTab(task) ? -1 : this.#idle.findIndex(fits);
    if (at >= 0) return this.#idle.splice(at, 1)[0];
    if (this.#idle.length + this.#busy > this.limit) void this.#idle.shift()?.close();
    return undefined;
  }
}
