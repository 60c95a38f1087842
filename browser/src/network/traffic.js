// Which of a page's requests are worth waiting for.

/** @import { BrowserContext, Page, Request, Response } from "playwright-core" */
/** @import { Pending, Plan } from "../protocol.js" */
import { createHash } from "node:crypto";
import { Documents, frameOf, isMainDocument } from "./documents.js";
import { isExcused } from "./patterns.js";
import { Purposes } from "./purposes.js";

/** How long a socket or event stream is given to deliver its first data. */
const FIRST_MESSAGE = 500;
/** How long a request that the user ignores, or a reply that never ends, can hold up a shot. */
const PATIENCE = 2000;
/** A request that has been answered this often is polling. */
const POLLING = 2;
/** How long a new tab is given to show, once the page has asked for one or its document has come. */
const NEW_TAB = 3000;

export class Traffic {
  /** Rises whenever something worth waiting for starts or ends. */
  version = 0;
  /** Whether the page has a way to hear from its server at any time. */
  live = false;
  /** Whether its server has told it to come back later. */
  deferred = false;
  /** How many documents the tab has been sent. */
  arrivals = 0;
  purposes = new Purposes();
  #documents = new Documents();
  /** @type {Map<object, {detail: string, until: number}>} */
  #open = new Map();
  /** @type {Map<string, number>} */
  #answers = new Map();
  /** The scripts of shared workers, whose requests are never reported as ended. @type {Set<string>} */
  #workers = new Set();
  /** The request for a document that has arrived and is about to replace the current one. @type {Request | undefined} */
  #arriving;

  /**
   * @param {Page | BrowserContext} source One tab, or all of a flow's.
   * @param {() => Page} shown
   * @param {Plan} plan
   */
  constructor(source, shown, plan) {
    this.shown = shown;
    this.plan = plan;
    const events = /** @type {Page} */ (source);
    events.on("request", (request) => {
      if (["ping", "media", "cspreport"].includes(request.resourceType()) || this.#workers.has(request.url()) || request.serviceWorker()) return;
      this.purposes.asked(request);
      if (!request.isNavigationRequest() && !isInLoop(request) && (this.#answers.get(identity(request, plan)) ?? 0) >= POLLING) return;
      this.#start(request, request.url(), isExcused(plan, request.url()) ? PATIENCE : Infinity);
    });
    events.on("response", (response) => {
      if (isMainDocument(response.request())) this.#documentCame(response);
      this.#answered(response);
    });
    const ended = (/** @type {Request} */ request) => this.forget(request);
    events.on("requestfinished", ended).on("requestfailed", ended);
    events.on("console", (entry) => {
      if (entry.text() === "sightline: tab" && "pages" in source) this.#start(this, "a new tab", NEW_TAB);
      const script = /^sightline: shared worker ([^#]+)/.exec(entry.text())?.[1];
      if (!script) return;
      this.#workers.add(script);
      this.#drop((request) => request.url() === script);
    });
  }

  /** Call for each tab, as it opens. @param {Page} page */
  watch(page) {
    this.#documents.opened(page);
    this.#end(this);
    page.on("websocket", (socket) => {
      this.live = true;
      this.#start(socket, socket.url(), FIRST_MESSAGE);
      const end = () => this.#end(socket);
      socket.once("framereceived", end).once("close", end).once("socketerror", end);
    });
    page.on("close", () => this.#drop((request) => frameOf(request)?.page() === page));
    page.on("framedetached", (frame) => this.#drop((request) => frameOf(request) === frame));
    page.on("framenavigated", (frame) => {
      // It came with no request, perhaps just after the frames were looked at.
      if (frame.url() === "about:srcdoc") this.version++;
      if (frame !== page.mainFrame() || !this.#arriving) return;
      // The requests of the document that has gone may never be reported as ended.
      this.#drop((request) => request !== this.#arriving && frameOf(request)?.page() === page);
      [this.#arriving, this.live] = [undefined, false];
      this.#answers.clear();
    });
  }

  /**
   * Holds up a shot until `work` has ended.
   * @param {string} url
   * @param {Promise<void>} work
   */
  waitFor(url, work) {
    const end = () => this.#end(work);
    this.#start(work, url, PATIENCE);
    work.then(end, end);
  }

  /** Stops waiting for a request that has ended, or never will. @param {Request} request */
  forget(request) {
    this.purposes.ended(request);
    this.#end(request);
  }

  /** The status of the document that is shown. */
  get status() {
    return this.#documents.of(this.shown())?.status ?? null;
  }

  get redirected() {
    return this.#documents.of(this.shown())?.redirected ?? false;
  }

  /** Whether permanent redirects alone led to it. */
  get movedForGood() {
    return this.#documents.of(this.shown())?.movedForGood ?? false;
  }

  /** Forgets the page that the tab showed before. */
  reset() {
    this.#open.clear();
    this.#answers.clear();
    this.purposes.reset();
    this.deferred = false;
    this.#documents.forget(this.shown());
    [this.#arriving, this.live] = [undefined, false];
  }

  /** After a user's action, a request that was polling may be the very one that brings its result. */
  beginStep() {
    this.#answers.clear();
    this.purposes.beginStep();
  }

  /**
   * The requests that are open, and those whose replies the page is still reading.
   * @param {Pending[]} seenInPage
   */
  unanswered(seenInPage) {
    const purposesOf = (/** @type {Pending[]} */ pending) => pending.flatMap(({ detail }) => this.purposes.of(detail) ?? []);
    return [...purposesOf(this.pending()), ...purposesOf(seenInPage).filter(({ state }) => state !== "ended")];
  }

  /** @param {Response} response */
  #documentCame(response) {
    this.arrivals++;
    this.#documents.came(response);
    this.purposes.beginDocument();
    if (frameOf(response.request())) this.#arriving = response.request();
    else this.#start(this, "a new tab", NEW_TAB);
  }

  /** @returns {Pending[]} */
  pending() {
    const waited = [...this.#open.values()].filter(({ until }) => until > Date.now());
    return waited.map(({ detail }) => ({ kind: "request", detail }));
  }

  /** @param {Response} response */
  #answered(response) {
    const request = response.request();
    if (!["fetch", "xhr", "eventsource", "other"].includes(request.resourceType())) return;
    const question = identity(request, this.plan);
    if (response.status() < 400) this.#answers.set(question, (this.#answers.get(question) ?? 0) + 1);
    this.deferred ||= response.status() === 202 || response.status() === 429 || response.status() >= 500;
    const type = response.headers()["content-type"] ?? "";
    const stream = /event-stream|ndjson|x-mixed-replace/.test(type);
    const open = this.#open.get(request);
    this.purposes.answered(response);
    this.live ||= stream;
    // A fetch whose body is never read may never end. One that is being read is waited for in the page.
    const read = type.includes("json") && request.resourceType() === "xhr";
    if (open && (stream || !read)) open.until = Date.now() + (stream ? FIRST_MESSAGE : PATIENCE);
  }

  /**
   * @param {object} key
   * @param {string} url
   * @param {number} patience
   */
  #start(key, url, patience) {
    this.#open.set(key, { detail: url.slice(0, 500), until: Date.now() + patience });
    this.version++;
  }

  /** @param {object} key */
  #end(key) {
    if (this.#open.delete(key)) this.version++;
  }

  /** @param {(request: Request) => boolean} gone */
  #drop(gone) {
    for (const key of this.#open.keys()) if ("resourceType" in key && gone(/** @type {Request} */ (key))) this.#end(key);
  }
}

/**
 * What makes two requests the same question: all but the timestamps and random numbers that defeat caches.
 * @param {Request} request
 * @param {Plan} plan
 */
function identity(request, { fixedTime }) {
  const now = fixedTime ?? Date.now();
  // Any other long number may be the id of what is asked for.
  const isNoise = (/** @type {number} */ value) => value < 1 || [value, value * 1000].some((time) => Math.abs(time - now) < 600_000);
  const address = request.url().replace(/(?<=[=?])(\d{10,}|0\.\d{8,})(?=&|$)/g, (value) => (isNoise(Number(value)) ? "" : value));
  return createHash("sha1").update(`${request.method()} ${address} `).update(request.postDataBuffer() ?? "").digest("base64");
}

/**
 * A loop of redirects asks the same again and again, like polling, and is about to fail.
 * @param {Request} request
 */
function isInLoop(request) {
  for (let hop = request.redirectedFrom(); hop; hop = hop.redirectedFrom()) if (hop.url() === request.url()) return true;
  return false;
}
