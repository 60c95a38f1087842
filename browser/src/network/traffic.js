// Which of a page's requests are worth waiting for.

/** @import { BrowserContext, Page, Request, Response } from "playwright-core" */
/** @import { Pending, Plan } from "../protocol.js" */
import { createHash } from "node:crypto";
import { isExcused } from "./patterns.js";

/** How long a socket or event stream is given to deliver its first data. */
const FIRST_MESSAGE = 500;
/** How long a request that the user ignores, or a reply that never ends, can hold up a shot. */
const PATIENCE = 2000;
/** A request that has been answered this often is polling. */
const POLLING = 2;
/** How long a new tab is given to show, once the page has asked for one or its document has come. */
const NEW_TAB = 3000;
/** How servers name what they hold open until there is news. */
const POLL_ADDRESS = /poll|comet|socket|sockjs|signalr|subscri|stream|watch|listen|heartbeat|\b(updates|events|changes|notifications|live|wait|sync|push|ping)\b|[?&](since|timeout)=/i;

/**
 * A request, as far as it bears on whether the page has loaded.
 * @typedef {object} Asked
 * @property {string} url
 * @property {string} method
 * @property {string} type
 * @property {boolean} byStep Whether a flow's step began it, as opposed to the loading of a document.
 * @property {boolean} polls Whether it looks like a wait for news.
 * @property {boolean} [ended]
 * @property {boolean} [stalled] Whether its reply has begun, and stated a length. A wait for news cannot know one.
 */

export class Traffic {
  /** Rises whenever something worth waiting for starts or ends. */
  version = 0;
  /** Whether the page has a way to hear from its server at any time. */
  live = false;
  /** The reply that brought each tab's document. @type {WeakMap<Page, {status: number, movedForGood: boolean}>} */
  #documents = new WeakMap();
  /** The same for a tab that is still opening. @type {{status: number, movedForGood: boolean} | undefined} */
  #opening;
  /** @type {WeakMap<Request, number>} */
  #statuses = new WeakMap();
  /** The latest request for each address. @type {Map<string, Asked>} */
  #asked = new Map();
  /** Whether a step has been done in the present document. */
  #stepping = false;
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
      this.#note(request);
      if (!request.isNavigationRequest() && (this.#answers.get(identity(request, plan)) ?? 0) >= POLLING) return;
      this.#start(request, request.url(), isExcused(plan, request.url()) ? PATIENCE : Infinity);
    });
    events.on("response", (response) => {
      if (isMainDocument(response.request())) this.#documentCame(response);
      this.#answered(response);
    });
    const ended = (/** @type {Request} */ request) => {
      Object.assign(this.askedFor(request.url()) ?? {}, { ended: true, stalled: false });
      this.#end(request);
    };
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
    if (this.#opening) this.#documents.set(page, this.#opening);
    this.#opening = undefined;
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
      if (frame !== page.mainFrame() || !this.#arriving) return;
      // The requests of the document that has gone may never be reported as ended.
      this.#drop((request) => request !== this.#arriving && frameOf(request)?.page() === page);
      [this.#arriving, this.live] = [undefined, false];
      this.#answers.clear();
    });
  }

  /** The status of the document that is shown. */
  get status() {
    return this.#documents.get(this.shown())?.status ?? null;
  }

  /** Whether permanent redirects alone led to it. */
  get movedForGood() {
    return this.#documents.get(this.shown())?.movedForGood ?? false;
  }

  /** Forgets the page that the tab showed before. */
  reset() {
    for (const map of [this.#open, this.#answers, this.#asked]) map.clear();
    this.#documents.delete(this.shown());
    [this.#arriving, this.live, this.#stepping] = [undefined, false, false];
  }

  /** After a user's action, a request that was polling may be the very one that brings its result. */
  beginStep() {
    this.#answers.clear();
    this.#stepping = true;
  }

  /** @param {string} url */
  askedFor(url) {
    return this.#asked.get(url.slice(0, 500));
  }

  /**
   * The requests that are open, and those whose replies the page is still reading.
   * @param {Pending[]} seenInPage
   */
  unanswered(seenInPage) {
    const reading = seenInPage.flatMap(({ detail }) => this.#asked.get(detail) ?? []).filter((asked) => !asked.ended);
    return [...this.pending().flatMap(({ detail }) => this.#asked.get(detail) ?? []), ...reading];
  }

  /** @param {Request} request */
  #note(request) {
    const [url, method] = [request.url(), request.method()];
    if (!/^https?:/.test(url)) return;
    const { origin, pathname, search } = new URL(url);
    // What a step saves is never a poll, whatever it is called.
    const polls = POLL_ADDRESS.test(pathname + search) && !(this.#stepping && method !== "GET" && !/poll|comet|socket/i.test(url));
    this.#asked.set(url.slice(0, 500), { url: origin + pathname + search, method, type: request.resourceType(), byStep: this.#stepping, polls });
  }

  /** @param {Response} response */
  #documentCame(response) {
    const request = response.request();
    this.#statuses.set(request, response.status());
    const hops = [];
    for (let hop = request.redirectedFrom(); hop; hop = hop.redirectedFrom()) hops.push(this.#statuses.get(hop));
    const document = { status: response.status(), movedForGood: hops.length > 0 && hops.every((status) => status === 301 || status === 308) };
    const page = frameOf(request)?.page();
    this.#stepping = false;
    if (page) {
      this.#documents.set(page, document);
      this.#arriving = request;
    } else {
      this.#opening = document;
      this.#start(this, "a new tab", NEW_TAB);
    }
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
    const type = response.headers()["content-type"] ?? "";
    const stream = /event-stream|ndjson|x-mixed-replace/.test(type);
    const open = this.#open.get(request);
    Object.assign(this.askedFor(request.url()) ?? {}, { stalled: "content-length" in response.headers() });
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
 * Asking throws if there is none: for a service worker's request, and for the first of a new tab.
 * @param {Request} request
 */
function frameOf(request) {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

/** @param {Request} request */
export function isMainDocument(request) {
  return request.isNavigationRequest() && !request.serviceWorker() && !frameOf(request)?.parentFrame();
}
