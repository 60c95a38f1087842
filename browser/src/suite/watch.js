// Watches the pages of a test as the driver watches its own.

/** @import { BrowserContext, Page, Request, Response } from "playwright-core" */
/** @import { Driver } from "../commands.js" */
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { portable } from "../engine/portable.js";
import { prepare } from "../evidence/index.js";
import { helperScript } from "../inpage/index.js";
import { isMainDocument } from "../network/documents.js";
import { Gateway } from "../network/gateway.js";
import { Stubs } from "../network/stubs.js";
import { Redactor } from "../secrets/redact.js";
import { Session } from "../session/session.js";
import { Tab } from "../session/tab.js";
import { LEARNT_FILE, isTelling, readPlan, secretsOf } from "./plan.js";

export const suite = readPlan();

/** What one test learns is a secret in the later ones too, and in the errors that the reporter quotes. */
class SharingRedactor extends Redactor {
  /** @override @param {string[]} secrets */
  add(secrets) {
    const fresh = secrets.filter((secret) => this.text(secret) !== "[redacted]");
    if (fresh.length) appendFileSync(join(suite.plan.folder, LEARNT_FILE), fresh.map((secret) => `${JSON.stringify(secret)}\n`).join(""), { mode: 0o600 });
    super.add(secrets);
  }
}
const redactor = new SharingRedactor(secretsOf(suite));

const CREDENTIAL_HEADER = /authorization|token|secret|api-?key/;
const TYPED = "__sightlineTyped";

/** @type {Map<Page, TestTab>} */
const tabs = new Map();

export const tabOf = (/** @type {Page} */ page) => tabs.get(page);

/** Call when the test is about to act on a page. */
export const beginStep = () => tabs.forEach((tab) => tab.traffic.beginStep());

/** A page whose window, clock and way out are the test's affair. */
export class TestTab extends Tab {
  /** The request that began the navigation to the document that shows. @type {Request | undefined} */
  asked;
  /** The address at which that navigation ended. @type {string | undefined} */
  reached;
  emulatesPhone = false;

  /**
   * @param {Session} session
   * @param {Page} page
   */
  constructor(session, page) {
    super(session, page.context(), page, { task: suite.task, stubs: new Stubs(suite.plan, suite.task), gateway: session.gateway });
    /** @type {Response | undefined} */
    let arriving;
    page.on("response", (response) => {
      const staysHere = [204, 205].includes(response.status()) || /^attachment/i.test(response.headers()["content-disposition"] ?? "");
      if (isMainDocument(response.request())) arriving = staysHere ? undefined : response;
    });
    page.on("framenavigated", (frame) => {
      if (frame !== page.mainFrame() || !arriving) return;
      [this.asked, this.reached, arriving] = [arriving.request(), arriving.url(), undefined];
      for (let hop = this.asked.redirectedFrom(); hop; hop = hop.redirectedFrom()) this.asked = hop;
      // What went wrong on the way here, such as a refused password, is no fault of this page.
      this.errors.take();
      this.stubs.simulated.clear();
    });
  }

  /** Nothing says which of a test's cookies and stored values are its login's, so all that look like one are secrets. */
  async noteCredentials() {
    const stored = this.page.evaluate(() => [...Object.entries(window.localStorage), ...Object.entries(window.sessionStorage)]);
    const [cookies, entries] = await this.answer(Promise.all([this.context.cookies(), stored.catch(() => [])]));
    this.session.noteTokens(cookies.map(({ value }) => value), entries);
  }
}

/** Runs in each frame. @param {string} binding */
function tellPasswords(binding) {
  /** @param {Event} event */
  const tell = (event) => {
    const [field] = event.composedPath();
    if (field instanceof HTMLInputElement && field.type === "password") Reflect.get(window, binding)(field.value).catch(() => {});
  };
  addEventListener("input", tell, true);
}

/** @param {BrowserContext} context A new one. */
export async function watch(context) {
  const driver = /** @type {Driver} */ ({ plan: suite.plan, redactor, engine: { abilities: portable } });
  const [role] = suite.plan.roles;
  // The gateway is never opened.
  const session = new Session(driver, role, new Gateway(suite.plan, role), Promise.resolve({}));
  const follow = (/** @type {Page} */ page) => tabs.set(page.on("close", () => tabs.delete(page)), new TestTab(session, page));
  context.on("page", follow).pages().forEach(follow);
  context.on("request", (request) => redactor.add(Object.entries(request.headers()).flatMap(([name, value]) => (CREDENTIAL_HEADER.test(name) && isTelling(value) ? [value] : []))));
  // A cookie may have been replaced by the time of a shot, and still be quoted.
  context.on("response", (response) => {
    if (!/^(document|fetch|xhr)$/.test(response.request().resourceType())) return;
    const note = (/** @type {string[]} */ headers) => session.noteTokens(headers.map((header) => /=([^;]*)/.exec(header)?.[1] ?? ""), []);
    response.headerValues("set-cookie").then(note, () => {});
  });
  await context.exposeBinding(TYPED, (_, value) => redactor.add([String(value)].filter(isTelling)));
  await context.addInitScript(tellPasswords, TYPED);
  await context.addInitScript(helperScript({ fixedTime: null, skipsTime: false }));
  if (suite.plan.evidence.length) await prepare(context, { sweep: false });
}
