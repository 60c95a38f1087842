// Once armed, lets nothing but plain reads out of a browser context, for as long as the context lives.
//
// Playwright's routes know what a request is for, but miss redirects, sockets, shared workers, downloads and what a page
// sends as it closes. So the context has a gateway of its own, which passes only what a route has admitted.
// A blocked request is never answered. A refusal would make the page show an error that no user sees.

/** @import { Route } from "playwright-core" */
/** @import { Plan } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { Transform } from "node:stream";
import { isOwn } from "../network/patterns.js";
import { addressActs, isPlainRead, isSafeMethod } from "./reads.js";

/** A WebSocket's answer to a ping: this byte, its length, a mask of four bytes and its payload. */
const PONG = 0x8a;
const isPong = (/** @type {Buffer} */ bytes) => bytes[0] === PONG && bytes.length === 6 + (bytes[1] & 0x7f);
const withoutFragment = (/** @type {URL} */ url) => url.origin + url.pathname + url.search;

export class Guard {
  /** Whether the page may ask for data. It may not while something is pressed that does not say what it does. */
  allowsData = true;
  /** Whether the page may be waiting for an answer from its application that will never come. */
  stalled = false;
  #armed = false;
  /** @type {Set<string>} */
  #admitted = new Set();

  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
  }

  /** @param {Tab} tab */
  async arm(tab) {
    await tab.context.route(/^https?:/, (route) => this.#decide(route, tab));
    tab.context.on("page", (opened) => void opened.close().catch(() => {}));
    this.#armed = true;
  }

  /**
   * @param {Route} route
   * @param {Tab} tab
   */
  async #decide(route, tab) {
    const request = route.request();
    if (isPlainRead(request, this.allowsData)) {
      this.#admitted.add(withoutFragment(new URL(request.url())));
      return route.continue().catch(() => {});
    }
    this.#block(request.url(), request.resourceType() !== "ping");
    tab.traffic.forget(request);
    // A navigation that is called off leaves the page as it is.
    if (request.isNavigationRequest()) await route.abort("aborted").catch(() => {});
  }

  /**
   * @param {string} address
   * @param {boolean} awaited
   */
  #block(address, awaited) {
    this.stalled ||= awaited && isOwn(this.plan, address);
  }

  /**
   * Whether the gateway may pass a request on.
   * @param {string | undefined} method
   * @param {URL} url
   */
  admits(method, url) {
    const admitted = !this.#armed || (isSafeMethod(method) && this.#admitted.has(withoutFragment(url)));
    if (!admitted) this.#block(url.href, true);
    return admitted;
  }

  /**
   * Admits the next hop of a read, unless that is no read.
   * @param {URL} from
   * @param {string} location
   */
  redirected(from, location) {
    const to = this.#armed && URL.canParse(location, from.href) && new URL(location, from);
    if (to && !addressActs(to)) this.#admitted.add(withoutFragment(to));
  }

  /**
   * Stands in the way of what the page writes to a WebSocket.
   * @param {URL} url
   */
  socketFilter(url) {
    return new Transform({
      transform: (/** @type {Buffer} */ bytes, _, done) => {
        if (!this.#armed || isPong(bytes)) return done(null, bytes);
        this.#block(url.href, true);
        done();
      },
    });
  }
}
