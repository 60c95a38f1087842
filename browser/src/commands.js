// What the driver can be asked to do.

/** @import { Fetch, Job, Link, Outcome, Plan, Reply, Started } from "./protocol.js" */
import { Engine } from "./engine/engine.js";
import { Redactor } from "./secrets/redact.js";
import { seal, unseal } from "./secrets/seal.js";
import { logIn } from "./session/login.js";
import { Session } from "./session/session.js";
import { Tabs } from "./session/tabs.js";
import { runFlow } from "./shots/flow.js";
import { linksOf } from "./shots/links.js";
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
  const tabs = new Tabs(plan.cpus);

  const commands = {
    /** @returns {Promise<Started>} */
    start: async () => ({ browser: await driver.engine.describe(), tabs: tabs.limit }),
    /** @type {(request: Fetch) => Promise<Reply>} */
    fetch: ({ role, url, timeout }) => sessionOf(role).fetch(url, timeout),
    /** @type {(job: Job) => Promise<Outcome>} */
    login: (job) => logIn(sessionOf(job.role), job),
    /**
     * Encrypts what the shards share, together with the logins.
     * @param {unknown} shared
     */
    seal: (shared) => seal({ shared, states: sessions.map(({ state }) => state) }, plan.secrets),
    /** @param {string} sealed */
    async unseal(sealed) {
      const { shared, states } = await unseal(sealed, plan.secrets);
      sessions.forEach((session, index) => session.adopt(states[index]));
      return shared;
    },
    /** @type {(job: Job) => Promise<Link[]>} */
    links: (job) => tabs.use(sessionOf(job.role), job, (tab) => linksOf(tab, job)),
    /** @type {(job: Job) => Promise<Outcome>} */
    capture: (job) => (job.steps.length ? runFlow(sessionOf(job.role), job) : visit(tabs, sessionOf(job.role), job)),
  };
  return { commands, redactor };
}
