// Which of a page's requests are worth waiting for.

/** @import { Page, Request, Response } from "playwright-core" */
/** @import { Pending, Plan } from "../protocol.js" */
import { createHash } from "node:crypto";
import { isExcused } from "./patterns.js";

/** How long a socket or event stream is given to deliver its first data. */
const FIRST_MESSAGE = 500;
/** How long a request that the user ignores, or a reply that never ends, can hold up a shot. */
const PATIENCE = 2000;
/** A request that has been answered this often is polling. */
const POLLING = 2;

export class Traffic {
  /** Rises whenever something worth waiting for starts or ends. */
  version = 0;
  /** Whether the page has a way to hear from its server at any time. */
  live = false;
  /** The status of the main document. @type {number | null} */
  status = null;
  /** @type {Map<object, {detail: string, until: number}>} */
  #open = new Map();
  /** @type {Map<string, number>} */
  #answers = new Map();
  /** The scripts of shared workers, whose requests are never reported as ended. @type {Set<string>} */
  #workers = new Set();
  /** The request for a document that has arrived and is about to replace the current one. @type {Request | undefined} */
  #arriving;

  /**
   * @param {Page} page
   * @param {Plan} plan
   */
  constructor(page, plan) {
    this.plan = plan;
    page.on("request", (request) => {
      if (["ping", "media", "cspreport"].includes(request.resourceType()) || this.#workers.has(request.url())) return;
      if (!request.isNavigationRequest() && (this.#answers.get(identity(request, plan)) ?? 0) >= POLLING) return;
      this.#start(request, request.url(), isExcused(plan, request.url()) ? PATIENCE : Infinity);
    });
    page.on("response", (response) => {
      if (isMainDocument(page, response.request())) [this.status, this.#arriving] = [response.status(), response.request()];
      this.#answered(response);
    });
    page.on("requestfinished", (request) => this.#end(request));
    page.on("requestfailed", (request) => this.#end(request));
    page.on("websocket", (socket) => {
      this.live = true;
      this.#start(socket, socket.url(), FIRST_MESSAGE);
      const end = () => this.#end(socket);
      socket.once("framereceived", end).once("close", end).once("socketerror", end);
    });
    page.on("console", (entry) => {
      const script = /^sightline: shared worker ([^#]+)/.exec(entry.text())?.[1];
      if (!script) return;
      this.#workers.add(script);
      this.#drop((request) => request.url() === script);
    });
    page.on("framedetached", (frame) => this.#drop((request) => frameOf(request) === frame));
    page.on("framenavigated", (frame) => {
      if (frame !== page.mainFrame() || !this.#arriving) return;
      // The requests of the document that has gone may never be reported as ended.
      for (const key of this.#open.keys()) if (key !== this.#arriving) this.#end(key);
      [this.#arriving, this.live] = [undefined, false];
      this.forgetPolling();
    });
  }

  /** Forgets the page that the tab showed before. */
  reset() {
    this.#open.clear();
    [this.status, this.#arriving, this.live] = [null, undefined, false];
    this.forgetPolling();
  }

  /** After a user's action, a request that was polling may be the very one that brings its result. */
  forgetPolling() {
    this.#answers.clear();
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
    for (const key of this.#open.keys()) if ("frame" in key && gone(/** @type {Request} */ (key))) this.#end(key);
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
 * A service worker's requests have no frame, and asking for it throws.
 * @param {Request} request
 */
function frameOf(request) {
  return request.serviceWorker() ? undefined : request.frame();
}

/**
 * @param {Page} page
 * @param {Request} request
 */
export function isMainDocument(page, request) {
  return request.isNavigationRequest() && frameOf(request) === page.mainFrame();
}
