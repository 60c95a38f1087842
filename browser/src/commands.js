// What the driver can be asked to do.

/** @import { Fetch, Task, Link, Outcome, Phrase, Plan, Reply, Started } from "./protocol.js" */
import { Engine } from "./engine/engine.js";
import { Redactor } from "./secrets/redact.js";
import { encrypt, decrypt } from "./secrets/encrypt.js";
import { logIn } from "./session/login.js";
import { devices } from "./session/phone.js";
import { cleanUp, setUp } from "./session/routine.js";
import { Session } from "./session/session.js";
import { whileSignedIn } from "./session/sign-in-again.js";
import { Tabs } from "./session/tabs.js";
import { runFlow } from "./shots/flow.js";
import { linksOf } from "./shots/links.js";
import { tryOut } from "./shots/selectors.js";
import { visit } from "./shots/visit.js";

/**
 * What every part of the driver shares.
 * @typedef {{plan: Plan, engine: Engine, redactor: Redactor}} Driver
 */

/** @param {Plan} plan */
export function commandsFor(plan) {
  const redactor = new Redactor(plan.secrets);
  const driver = { plan, redactor, engine: new Engine(plan) };
  const sessions = plan.roles.map((role) => new Session(driver, role));
  const sessionOf = (/** @type {string | null} */ name) => sessions.find(({ role }) => role.name === name) ?? sessions[0];
  const tabs = new Tabs(plan.cpus, driver.engine.abilities.maxTabs);

  const commands = {
    /** @returns {Promise<Started>} */
    start: async () => ({ browser: await driver.engine.describe(), tabs: tabs.limit }),
    /** @type {(request: Fetch) => Promise<Reply>} */
    fetch: ({ role, url, timeout }) => sessionOf(role).fetch(url, timeout),
    /** @type {(task: Task) => Promise<Outcome>} */
    login: (task) => logIn(sessionOf(task.role), task),
    /** @type {(task: Task) => Promise<Outcome>} */
    setup: (task) => setUp(sessionOf(task.role), task),
    /** @type {(task: Task) => Promise<Outcome>} */
    cleanup: (task) => cleanUp(sessionOf(task.role), task),
    devices: async () => devices(),
    /** @param {Phrase[]} phrases */
    tryOut: async (phrases) => tryOut(await (await driver.engine.browser("window")).newPage(), phrases),
    /**
     * Encrypts what the shards share, together with the logins.
     * @param {unknown} shared
     */
    encrypt: (shared) => encrypt({ shared, states: sessions.map(({ state }) => state) }, plan.secrets),
    /** @param {string} encrypted */
    async decrypt(encrypted) {
      const { shared, states } = await decrypt(encrypted, plan.secrets);
      sessions.forEach((session, index) => session.adopt(states[index]));
      return shared;
    },
    /** @type {(task: Task) => Promise<Link[]>} */
    links: (task) => tabs.use(sessionOf(task.role), task, (tab) => linksOf(tab, task)),
    /** @type {(task: Task) => Promise<Outcome>} */
    capture(task) {
      const session = sessionOf(task.role);
      return whileSignedIn(session, task.viewport, () => (task.steps.length ? runFlow(session, task) : visit(tabs, session, task)));
    },
  };
  return { commands, redactor };
}
