// A browser tab with a context of its own, and all that is watched in it.

/** @import { BrowserContext, Frame, Page } from "playwright-core" */
/** @import { Task } from "../protocol.js" */
/** @import { Session } from "./session.js" */
import { isErrorPage } from "../engine/error-page.js";
import { prepare } from "../evidence/index.js";
import { Failure, failureOf, seconds, within } from "../failure.js";
import { certificateFailure } from "../network/certificate.js";
import { Errors } from "../network/errors.js";
import { Gateway } from "../network/gateway.js";
import { Received } from "../network/received.js";
import { Stubs } from "../network/stubs.js";
import { Traffic } from "../network/traffic.js";
import { Trace } from "../shots/trace.js";

/** How long an embedded frame may take to answer before it is passed over. */
const FRAME_PATIENCE = 5000;
/** How long a download is watched for a failure. */
const DOWNLOAD_PATIENCE = 1000;

export class Tab {
  visits = 0;
  crashed = false;
  /** Whether its pages' slow timers run only when they are told to. */
  skipsTime = false;
  /** Whether a phone's window is Sightline's to size. */
  emulatesPhone = true;
  trace = new Trace();
  #released = false;
  /** What is painted over the frames that a long shot would show blank. @type {import("../shots/frames.js").Patch[]} */
  patches = [];
  /** What the present step has typed, chosen or set, if that may be shown. @type {string | undefined} */
  entered;
  /** The cookies that the current visit began with. @type {import("./session.js").Storage["cookies"]} */
  #cookies = [];
  /** @type {{dispose(): Promise<void>} | undefined} */
  #storage;
  /** The tab that was opened first, then those that a flow has opened. The last is the one that shows. @type {Page[]} */
  #pages = [];

  /**
   * @param {Session} session
   * @param {Task} task
   * @param {"login" | "shots"} purpose
   * @param {import("../explore/guard.js").Guard} [guard] That of a page which is explored.
   */
  static async open(session, task, purpose, guard) {
    const { plan } = session.driver;
    const time = { fixedTime: purpose === "login" ? null : plan.fixedTime, skipsTime: purpose === "shots" && !task.steps.length };
    const stubs = new Stubs(plan, task);
    const own = guard || task.stubs.length ? new Gateway(plan, session.role, { guard, stubs }) : undefined;
    // A login takes no shots, so it does not start a second browser.
    const reach = guard || (purpose === "shots" && task.steps.length) ? "window" : "document";
    const context = await session.newContext(task, time, reach, own).catch((error) => (own?.close(), Promise.reject(error)));
    context.on("close", () => own?.close());
    if (purpose === "shots" && (plan.evidence.length || task.sweep)) await prepare(context, { sweep: task.sweep !== null });
    context.on("dialog", (dialog) => {
      // A flow that clicks "Delete" means it; a page that asks unprompted is told no.
      const agrees = dialog.type() === "beforeunload" || purpose === "login" || task.steps.length > 0;
      (agrees ? dialog.accept() : dialog.dismiss()).catch(() => {});
    });
    const tab = Object.assign(new Tab(session, context, await context.newPage(), { task, stubs, gateway: own ?? session.gateway }), { skipsTime: time.skipsTime });
    if (purpose === "login" || task.steps.length) tab.trace.watch(context);
    if (task.viewport.mobile) await session.driver.engine.abilities.hintAtPhone?.(tab.page);
    return tab;
  }

  /**
   * @param {Session} session
   * @param {BrowserContext} context
   * @param {Page} page
   * @param {{task: Task, stubs: Stubs, gateway: Gateway}} parts
   */
  constructor(session, context, page, { task, stubs, gateway }) {
    this.session = session;
    this.driver = session.driver;
    this.context = context;
    this.task = task;
    const source = task.steps.length ? context : page;
    this.traffic = new Traffic(source, () => this.page, this.driver.plan);
    this.received = new Received(source, this.driver.plan);
    this.stubs = stubs;
    this.gateway = gateway;
    this.errors = new Errors(source, this.traffic, session, { gateway, stubs });
    if (task.stubs.length) context.on("request", (request) => stubs.holds(request.url(), request.method()) && setImmediate(() => this.traffic.forget(request)));
    this.#cookies = session.state.storage.cookies;
    this.#follow(page);
    if (session.state.storage.cookies.length) context.on("response", (response) => this.#noteCookies(response));
    if (source === context) context.on("page", (opened) => this.#follow(opened));
  }

  /** @param {import("playwright-core").Response} response */
  #noteCookies(response) {
    if (!["document", "fetch", "xhr"].includes(response.request().resourceType())) return;
    response.headerValues("set-cookie").then((headers) => this.session.noteRenewed(headers), () => {});
  }

  /** The page's scripts may have renewed the login's tokens. The new ones are secrets too. */
  async noteCredentials() {
    const { session, page, context } = this;
    const { login, basicAuth, headers, cookies } = session.role;
    if (!login && !basicAuth && !Object.keys({ ...headers, ...cookies }).length) return;
    const stored = page.evaluate(() => [...Object.entries(window.localStorage), ...Object.entries(window.sessionStorage)]);
    const found = await within(FRAME_PATIENCE, Promise.all([context.cookies(), stored.catch(() => [])]), () => undefined).catch(() => undefined);
    if (found) session.noteCurrent(...found);
  }

  /** @param {Page} page */
  #follow(page) {
    this.#pages.push(page);
    this.traffic.watch(page);
    this.errors.watch(page);
    page.on("crash", () => (this.crashed = true));
    if (this.task.steps.length) page.on("download", (download) => this.traffic.waitFor(download.url(), this.#tryDownload(download)));
  }

  /**
   * A server's refusal shows at once, so the rest is not fetched.
   * @param {import("playwright-core").Download} download
   */
  async #tryDownload(download) {
    if (await within(DOWNLOAD_PATIENCE, download.failure(), () => null)) this.errors.downloadFailed(download.url());
    await download.cancel();
    // A tab that was opened for a download never gets a document.
    if (this.#pages.length > 1 && !/^https?:/.test(download.page().url())) await download.page().close();
  }

  /** The tabs that are open, the one that shows first. One that did not load has nothing to show, and is a failed request. */
  get pages() {
    return this.#pages.filter((page, at) => this.#pages.length === 1 || !(page.isClosed() || (at > 0 && (/^:?$/.test(page.url()) || isErrorPage(page.url()))))).reverse();
  }

  /** @returns {Page} */
  get page() {
    return this.pages[0] ?? this.#pages[0];
  }

  /**
   * Whether `error` only means that a pop-up has closed itself, as it may at any moment. The error can come first.
   * @param {Page} page
   * @param {unknown} error
   */
  async hasClosed(page, error) {
    if (this.#pages.length < 2 || !/closed/i.test(String(error))) return false;
    if (!page.isClosed()) await page.waitForEvent("close", { timeout: 1000 }).catch(() => {});
    return page.isClosed() && this.pages.length > 0 && !this.orphaned;
  }

  /** @param {Page} page */
  turnTo(page) {
    this.#pages = [...this.#pages.filter((other) => other !== page), page];
  }

  /**
   * Opens the task's page as if in a new browser that has just logged in, but for a warm cache.
   * @param {Task} task
   */
  async begin(task) {
    const { page, context, session } = this;
    const [before, used] = [this.task, this.visits++ > 0];
    [this.task, this.patches] = [task, []];
    this.#cookies = session.state.storage.cookies;
    await this.answer(
      Promise.all([
        this.#storage?.dispose(),
        session.restoreStorage(page).then((script) => (this.#storage = script)),
        (used ? context.clearCookies() : Promise.resolve()).then(() => context.addCookies(this.#cookies)),
        this.resize(task.viewport),
        (!used || before.colorScheme !== task.colorScheme) && page.emulateMedia({ colorScheme: task.colorScheme }),
      ]),
    );
    this.errors.take();
    this.errors.blocked.clear();
    this.traffic.reset();
    await this.goto(task.url, task.timeout);
  }

  /** @param {{width: number, height: number}} size */
  async resize({ width, height }) {
    const { page } = this;
    await page.setViewportSize({ width, height });
    await this.driver.engine.abilities.fit(page, this.task.viewport.scale);
  }

  /** Hands the session the cookies that its server has renewed during this visit. */
  async renewSession() {
    this.session.renew(this.#cookies, await this.context.cookies());
  }

  /**
   * Ends the page, whose scripts could otherwise redirect the next visit or write into its cookies. Says whether the tab
   * is as good as new.
   */
  leave() {
    const { page, context } = this;
    const leave = async () => {
      const stored = await this.inFrames((frame) => frame.evaluate(() => window.__sightline.leave()));
      if (stored.includes(true) || context.pages().length > 1) return false;
      await page.goto("about:blank");
      return true;
    };
    return within(FRAME_PATIENCE, leave(), () => false).catch(() => false);
  }

  /**
   * @param {string} url
   * @param {number} timeout
   */
  async goto(url, timeout) {
    try {
      await this.page.goto(url, { waitUntil: "domcontentloaded", timeout });
    } catch (error) {
      const { message } = failureOf(error);
      // The page sent the browser elsewhere before it had loaded, and settling follows it there.
      if (/interrupted by another navigation/.test(message) && !isErrorPage(message)) return;
      const cause = this.gateway.errorFor(url) ?? message;
      if (!/^Timeout/.test(message)) throw certificateFailure(url, cause) ?? new Failure("NavigationFailed", `${url} did not load: ${cause}${this.blockedHint()}`);
      const pending = this.traffic.pending().map(({ detail }) => detail);
      if (!pending.length) throw this.#hung();
      throw new Failure("PageTimeout", `${url} did not load within ${seconds(timeout)}. Still pending: ${pending.slice(0, 5).join(", ")}`);
    }
  }

  blockedHint() {
    return this.errors.blocked.size ? `. allowedHosts blocked ${[...this.errors.blocked].slice(0, 5).join(", ")}` : "";
  }

  #hung() {
    return new Failure("PageHung", `the page did not respond for ${seconds(this.task.timeout)}; one of its scripts may never end`);
  }

  /**
   * The result of `work`, which a hung page would never give.
   * @template T
   * @param {Promise<T>} work
   * @param {number} [extra] Time for work that is slow of itself.
   * @returns {Promise<T>}
   */
  answer(work, extra = 0) {
    return within(this.task.timeout + extra, work, () => {
      throw this.#hung();
    });
  }

  /**
   * The answers of the main frame, first, and of each embedded frame that gives one.
   * @template T
   * @param {(frame: Frame) => Promise<T>} ask
   * @returns {Promise<T[]>}
   */
  async inFrames(ask) {
    const { page } = this;
    const main = page.mainFrame();
    const embedded = page.frames().filter((frame) => frame !== main && frame.url() !== "");
    const others = embedded.map((frame) => within(FRAME_PATIENCE, ask(frame).then((one) => [one], () => []), () => []));
    try {
      const [first, rest] = await Promise.all([this.answer(ask(main)), Promise.all(others)]);
      return [first, ...rest.flat(1)];
    } catch (error) {
      if (!(await this.hasClosed(page, error)) && this.page === page) throw error;
      return this.inFrames(ask);
    }
  }

  /** Lets the page's timers run in real time, for one that waits for something. */
  async releaseTimers() {
    this.#released = this.skipsTime;
    if (this.#released) await this.inFrames((frame) => frame.evaluate(() => window.__sightline.timers.release()));
  }

  /** Ends that, so that a carousel does not move on while a busy machine takes its picture. */
  async holdTimers() {
    if (this.#released) await this.inFrames((frame) => frame.evaluate(() => window.__sightline.timers.hold()));
    this.#released = false;
  }

  /** Whether the browser has died under this tab. */
  get orphaned() {
    return !this.context.browser()?.isConnected();
  }

  /** @param {unknown} error */
  explain(error) {
    const failure = failureOf(error);
    // Playwright quotes the markup of an element that is in the way.
    if (this.task.mask.length && !(error instanceof Failure)) failure.message = failure.message.replace(/<([\w-]+)((?: (?:id|class)="[^"]*")*).*(?= intercepts pointer events)/, "<$1$2>");
    if (!this.crashed && !this.orphaned && !/crashed/i.test(failure.message)) return failure;
    return { reason: "PageCrashed", message: "the browser crashed on this page. If it ran out of memory, give the capture more." };
  }

  close() {
    return within(FRAME_PATIENCE, this.context.close(), () => {}).catch(() => {});
  }
}
