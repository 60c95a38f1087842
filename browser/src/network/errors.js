// A page's console errors and failed requests.

/** @import { BrowserContext, Page, Request, Response } from "playwright-core" */
/** @import { ConsoleError, FailedRequest } from "../protocol.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Traffic } from "./traffic.js" */
import { readPageError } from "../engine/reports.js";
import { isSignInAddress } from "../proof/sign-in.js";
import { isMainDocument } from "./documents.js";
import { isBlocked, isExcused, isOwn } from "./patterns.js";

/** The most errors of each kind that one shot keeps. */
export const MAX_ERRORS = 100;

/** The page itself, or a navigation away from it, called the request off. */
const CANCELLED = /ERR_ABORTED|NS_BINDING_ABORTED|cancelled/i;

/** The browser's echoes of failed requests, which are recorded with more detail as requests. */
const ECHO = /^Failed to load resource/;

/** How the browsers, and axios, reject a request that got no answer. None of them says which request it was. */
const NO_ANSWER = /Failed to fetch|NetworkError when attempting|Load failed|Network Error|(error loading|Importing a) (dynamically imported )?module/;

/** A request that is called off after this long was given up on. */
const GIVEN_UP = 2000;

/**
 * @typedef {object} Failed
 * @property {string} url
 * @property {string} type
 * @property {string} [method]
 * @property {number} [status]
 * @property {string} [error]
 * @property {boolean} [inconclusive] A healthy page may do this, so it counts only if content is missing.
 */

export class Errors {
  /** The hosts that `allowedHosts` kept the page from. @type {Set<string>} */
  blocked = new Set();
  /** Whether the main document's own status counts as an error, as it does after a flow's step. */
  includeDocument = false;
  /** Whether a script has thrown, or something of the application's own has broken, since the errors were last taken. */
  broken = false;
  /** @type {{console: Map<string, ConsoleError>, requests: Map<string, FailedRequest>}} */
  #seen = { console: new Map(), requests: new Map() };
  /** The addresses that have failed. The page's own account of one adds nothing. @type {Set<string>} */
  #failed = new Set();
  /** @type {WeakMap<Request, number>} */
  #unansweredSince = new WeakMap();
  #cut = false;
  /** The blocked hosts that a script has asked for something. @type {Set<string>} */
  #askedInVain = new Set();
  /** Rejections that a block explains, unless another request has gone unanswered too. @type {ConsoleError[]} */
  #explained = [];

  /**
   * @param {Page | BrowserContext} source One tab, or all of a flow's.
   * @param {Traffic} traffic
   * @param {Session} session
   * @param {Pick<import("../session/tab.js").Tab, "gateway" | "stubs">} route
   */
  constructor(source, traffic, session, { gateway, stubs }) {
    this.stubs = stubs;
    this.traffic = traffic;
    this.session = session;
    const events = /** @type {Page} */ (source);
    events.on("request", (request) => {
      this.#unansweredSince.set(request, Date.now());
      const [url, isScripted] = [request.url(), /^(fetch|xhr|script)$/.test(request.resourceType())];
      if (isScripted && isBlocked(session.driver.plan, url)) this.#askedInVain.add(new URL(url).host);
    });
    events.on("response", (response) => {
      const [request, status] = [response.request(), response.status()];
      this.#unansweredSince.delete(request);
      if (status < 200 || status >= 400) return this.#requestFailed(request, { status });
      const error = misfit(response);
      if (error) return this.#requestFailed(request, { error });
      if (!/^(fetch|xhr)$/.test(request.resourceType())) return;
      this.#forgetProbesFor(request.url());
      void this.#checkData(response).catch(() => {});
    });
    events.on("requestfailed", (request) => {
      const error = request.failure()?.errorText ?? "failed";
      if (!CANCELLED.test(error)) return this.#requestFailed(request, { error: gateway.errorFor(request.url()) ?? error });
      const waited = Date.now() - (this.#unansweredSince.get(request) ?? Infinity);
      const isData = /^(fetch|xhr)$/.test(request.resourceType()) && traffic.purposes.of(request.url())?.polls === false;
      if (waited > GIVEN_UP && isData) this.#requestFailed(request, { error: "the page gave up waiting for it", inconclusive: true });
    });
    events.on("console", (entry) => {
      const unused = /^sightline: unused (.*)/.exec(entry.text())?.[1];
      if (unused) return void new globalThis.Response(unused).json().then((/** @type {Failed} */ failed) => this.#failed.has(failed.url) || this.#record(failed)).catch(() => {});
      if (entry.type() !== "error" || ECHO.test(entry.text())) return;
      const socket = /^WebSocket connection to '(\S+)' failed/.exec(entry.text())?.[1];
      if (socket && URL.canParse(socket) && isExcused(session.driver.plan, socket)) return;
      const { url, lineNumber, columnNumber } = entry.location();
      const stack = url ? this.#clip(`    at ${url}:${lineNumber + 1}:${columnNumber + 1}`) : null;
      this.#addError({ uncaught: false, message: this.#clip(entry.text()), stack });
    });
  }

  /** Call for each tab, as it opens. @param {Page} page */
  watch(page) {
    page.on("pageerror", (error) => {
      const { kind, text, forbidden } = readPageError(this.session.driver.plan.browser, error);
      if (forbidden && !this.#failed.has(forbidden)) this.#record({ url: forbidden, type: this.traffic.purposes.of(forbidden)?.type ?? "fetch", error: "its CORS headers forbid it" });
      const uncaught = kind === "exception";
      if (kind !== "noise") this.#addError({ uncaught, message: this.#clip(text), stack: uncaught && error.stack ? this.#clip(error.stack.replace(/\nundefined$/, "")) : null });
    });
    page.on("websocket", (socket) =>
      socket.once("socketerror", (error) => {
        if (!/closed before/i.test(error)) this.#record({ url: socket.url(), type: "websocket", error: error || "no connection" });
      }),
    );
  }

  /** Takes back the failure of a request that was meant to be refused. @param {Response} response */
  excuse(response) {
    for (const [key, { url, status }] of this.#seen.requests) {
      if (url === this.#clip(response.url()) && (status ?? response.status()) === response.status()) this.#seen.requests.delete(key);
    }
  }

  /** @param {string} url */
  downloadFailed(url) {
    if (!this.#failed.has(url)) this.#record({ url, type: "document", error: "the download did not work" });
  }

  /**
   * An application that does not know where it is mounted asks below the page's own path first, and then above it.
   * @param {string} found An address that has answered.
   */
  #forgetProbesFor(found) {
    const [{ origin, pathname }, page] = [new URL(found), URL.parse(this.traffic.shown().url())?.pathname ?? ""];
    for (const [key, { url, status, method }] of this.#seen.requests) {
      const tried = URL.parse(url);
      if (status !== 404 || method !== "GET" || tried?.origin !== origin || pathname === "/" || !tried.pathname.endsWith(pathname)) continue;
      const base = tried.pathname.slice(0, -pathname.length);
      if (base && `${page}/`.startsWith(`${base}/`)) this.#seen.requests.delete(key);
    }
  }

  /** @param {ConsoleError} error */
  #addError(error) {
    if (!this.#askedInVain.size || !NO_ANSWER.test(error.message)) this.#add(this.#seen.console, error, error.uncaught);
    else if (this.#explained.length < MAX_ERRORS) this.#explained.push(error);
  }

  /** @param {string} text */
  #clip(text) {
    return this.session.driver.redactor.text(text).slice(0, 4000).replace(/\p{Surrogate}/gu, "");
  }

  /**
   * Notices a web page in place of data: a sign-in, or the front page that a server gives for every unknown path.
   * @param {Response} response
   */
  async #checkData(response) {
    if (response.status() !== 200 || !response.headers()["content-type"]?.includes("html")) return;
    const [request, from] = [response.request(), response.request().redirectedFrom()];
    if (from && isSignInAddress(request.url()) && !/(log|sign)[-_]?(in|out|off)|session/i.test(from.url())) {
      return this.#requestFailed(from, { error: "it was sent on to a login", inconclusive: true });
    }
    if (/\/api\/|\.json$/.test(new URL(request.url()).pathname) && /^\s*<!doctype html/i.test(await response.text()) && !this.#failed.has(request.url())) {
      this.#requestFailed(request, { error: "its reply is a web page, not data" });
    }
  }

  /**
   * @param {Request} request
   * @param {Omit<Failed, "url" | "type">} how
   */
  #requestFailed(request, how) {
    const [url, type] = [request.url(), request.resourceType()];
    if (isBlocked(this.session.driver.plan, url)) this.blocked.add(new URL(url).host);
    // Browsers ask for the icon of their own accord.
    if (request.serviceWorker() || (isMainDocument(request) && !this.includeDocument) || (url.endsWith("/favicon.ico") && type === "other")) return;
    this.#record({ url, type, ...how, method: request.method() });
  }

  /** @param {Failed} failed */
  #record({ url, type, method, status, error, inconclusive }) {
    const { plan } = this.session.driver;
    if (!URL.canParse(url) || isExcused(plan, url)) return;
    this.#failed.add(url);
    if (this.stubs.broke(url, method)) return;
    const [asked, own] = [this.traffic.purposes.of(url), isOwn(plan, url)];
    const entry = {
      method: method ?? asked?.method ?? "GET",
      url: this.#clip(url),
      resource_type: String(type),
      status: status ?? null,
      error: error ? this.#clip(error) : null,
      // The target may have sent the page on to https, or to www.
      to_target: [plan.target, this.traffic.shown().url()].some((home) => new URL(home).host === new URL(url).host),
      own,
      by_step: asked?.byStep ?? false,
      inconclusive: Boolean(inconclusive),
    };
    const isProbe = /^(fetch|xhr)$/.test(type) && (inconclusive || (status ?? 500) < 500);
    this.#add(this.#seen.requests, entry, own && !isProbe && !/^(image|media|font|other|manifest)$/.test(type));
  }

  /**
   * @template {ConsoleError | FailedRequest} Entry
   * @param {Map<string, Entry>} seen
   * @param {Entry} entry
   * @param {boolean} grave
   */
  #add(seen, entry, grave) {
    const key = JSON.stringify(entry);
    this.broken ||= grave;
    // Noise must not crowd out what blocks.
    const mayBlock = grave || ("own" in entry && entry.own && (entry.resource_type !== "image" || Number(entry.status) >= 500));
    if (seen.size < MAX_ERRORS * (mayBlock ? 2 : 1)) seen.set(key, entry);
    else this.#cut ||= !seen.has(key);
  }

  /** The errors since the last call, each once, and the blocked hosts whose failure the page did not catch. */
  take() {
    const requests = [...this.#seen.requests.values()];
    const rejections = this.#explained.splice(0);
    const hasOtherCause = requests.some(({ status, resource_type: type }) => status === null && /^(fetch|xhr|script)$/.test(type));
    if (hasOtherCause) for (const error of rejections) this.#add(this.#seen.console, error, error.uncaught);
    const refused = rejections.length && !hasOtherCause ? [...this.#askedInVain] : [];
    const taken = { console: [...this.#seen.console.values()], requests, cut: this.#cut, refused };
    [this.#seen, this.#cut, this.broken] = [{ console: new Map(), requests: new Map() }, false, false];
    this.#failed.clear();
    return taken;
  }
}

/**
 * Why a reply is not the kind of thing that was asked for, as when a server answers every path with its front page.
 * @param {Response} response
 */
function misfit(response) {
  const [request, type] = [response.request(), response.headers()["content-type"]?.split(";")[0].trim().toLowerCase()];
  if (response.status() !== 200 || !type) return undefined;
  if (request.resourceType() === "stylesheet" && type !== "text/css") return `its reply is ${type}, not a style sheet`;
  const wantsJson = request.resourceType() === "xhr" && /^application\/json/.test(request.headers().accept ?? "");
  return wantsJson && type === "text/html" ? "its reply is a web page, not JSON" : undefined;
}
