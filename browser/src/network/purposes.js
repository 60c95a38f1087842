// What a page wants each of its requests for, as far as that can be told from outside.

/** @import { Request, Response } from "playwright-core" */

/** How transports name what they hold open until there is news. */
const TRANSPORT = /\b(long)?-?poll(ing)?\b|\b(cometd?|socket|sockjs|signalr)\b/i;
/** How applications name it. These are also names of ordinary data. */
const NEWS = /\/(updates|events|_?changes|notifications|subscribe|stream|watch|listen|heartbeat|live|wait|sync|push|ping)\/?($|\?)|[?&](since|timeout|wait|watch)=/i;

/**
 * @typedef {object} Purpose
 * @property {string} url
 * @property {string} method
 * @property {string} type
 * @property {boolean} byStep Whether a flow's step began it, as opposed to the loading of a document.
 * @property {boolean} polls Whether it looks like a wait for news.
 * @property {"asked" | "sized" | "ended"} state A sized reply has begun and stated its length, which a wait for news cannot know.
 */

export class Purposes {
  /** Of the latest request for each address. @type {Map<string, Purpose>} */
  #known = new Map();
  /** The paths that were open when the present step began, or nothing if none has been done in this document. @type {Set<string> | undefined} */
  #openBeforeStep;

  /** @param {Request} request */
  asked(request) {
    const [url, method] = [request.url(), request.method()];
    if (!/^https?:/.test(url)) return;
    const { pathname, search } = new URL(url);
    const byStep = this.#openBeforeStep?.has(pathname) === false;
    // What a step saves is no wait for news, whatever it is called.
    const polls = TRANSPORT.test(pathname + search) || (NEWS.test(pathname + search) && !(byStep && method !== "GET"));
    this.#known.set(url.slice(0, 500), { url, method, type: request.resourceType(), byStep, polls, state: "asked" });
  }

  /** @param {Response} response */
  answered(response) {
    const purpose = this.of(response.url());
    if (purpose && "content-length" in response.headers()) purpose.state = "sized";
  }

  /** @param {Request} request */
  ended(request) {
    const purpose = this.of(request.url());
    if (purpose) purpose.state = "ended";
  }

  /** @param {string} url */
  of(url) {
    return this.#known.get(url.slice(0, 500));
  }

  beginStep() {
    const open = [...this.#known.values()].filter(({ state }) => state === "asked");
    this.#openBeforeStep = new Set(open.map(({ url }) => new URL(url).pathname));
  }

  beginDocument() {
    this.#openBeforeStep = undefined;
  }

  reset() {
    this.#known.clear();
    this.beginDocument();
  }
}
