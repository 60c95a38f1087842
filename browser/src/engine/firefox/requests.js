// Over BiDi, Playwright knows no WebSockets and no request's body, and takes beacons and event streams for documents.

/** @import { Run, Send } from "./window.js" */

/** A longer body is known by its length alone. */
const MAX_BODY = 2 ** 20;
/** What Playwright and the driver take for a request that was called off. */
const CANCELLED = "NS_BINDING_ABORTED";

/**
 * Runs in the browser's window. Firefox would never report the end of an event stream that is closed before its answer.
 * @param {any} window
 */
function reportAborts({ ChromeUtils, Cr }) {
  const { NetworkUtils } = ChromeUtils.importESModule("resource://devtools/shared/network-observer/NetworkUtils.sys.mjs");
  const { getBlockedReason } = NetworkUtils;
  NetworkUtils.getBlockedReason = (/** @type {any} */ channel, /** @type {boolean} */ fromCache) => {
    const found = getBlockedReason(channel, fromCache);
    return channel.status === Cr.NS_ERROR_ABORT ? { ...found, blockedReason: "NS_ERROR_ABORT" } : found;
  };
}

export class Requests {
  /** What is known of the request that Playwright is being told of. @type {{type?: string, body?: Buffer}} */
  #current = {};
  /** The ids of the handshakes that are under way. @type {Set<string>} */
  #sockets = new Set();
  /** For each request whose body is being fetched, the last of the events that wait for it. @type {Map<string, Promise<void>>} */
  #waiting = new Map();

  /**
   * @param {any} browser Playwright's inner one.
   * @param {Send} send
   */
  constructor(browser, send) {
    this.browser = browser;
    this.send = send;
  }

  /**
   * @param {any} browser
   * @param {Send} send
   * @param {Run} run
   */
  static async start(browser, send, run) {
    await Promise.all([run(reportAborts), send("network.addDataCollector", { dataTypes: ["request"], maxEncodedDataSize: MAX_BODY })]);
    return new Requests(browser, send);
  }

  /** @param {any} context Playwright's inner one. */
  watch(context) {
    context.prependListener("request", (/** @type {any} */ request) => {
      request._resourceType = this.#current.type ?? request._resourceType;
      request._postData = this.#current.body ?? null;
    });
  }

  /**
   * @param {string} method
   * @param {any} event
   * @param {() => void} pass Tells Playwright of it.
   */
  hear(method, event, pass) {
    const { request: id, bodySize } = event.request;
    const page = this.browser._findPageForFrame(event.context)?._page;
    const begins = method === "network.beforeRequestSent";
    // That Firefox has no use for the body of a 404 is no second failure.
    const wasRefused = page?.delegate._networkManager._requests.get(id)?.request._existingResponse()?.status() >= 400;
    if (event.errorText && (wasRefused || event.errorText === "NS_ERROR_ABORT")) event.errorText = CANCELLED;
    const type = begins ? typeOf(event) : undefined;
    if (type === "websocket") this.#sockets.add(id);
    const isRouted = page && !this.#sockets.has(id) && page.requestInterceptors.length + page.browserContext.requestInterceptors.length > 0;
    // A route on one context holds up the requests of all, and those of no page would never be let go.
    if (begins && event.isBlocked && !isRouted) {
      delete event.intercepts;
      this.send("network.continueRequest", { request: id }).catch(() => {});
    }
    if (this.#sockets.has(id) && method !== "network.authRequired") return this.#handshake(method, event, page?.frameManager);

    /** @param {Buffer} [body] */
    const tell = (body) => {
      // Playwright takes an event up in a microtask.
      queueMicrotask(() => (this.#current = { type, body }));
      pass();
    };
    const before = this.#waiting.get(id);
    if (!before && !(begins && bodySize)) return tell();
    const told = Promise.all([begins && bodySize ? this.#bodyOf(id, bodySize) : undefined, before]).then(([body]) => tell(body));
    this.#waiting.set(id, told);
    return void told.then(() => this.#waiting.get(id) === told && this.#waiting.delete(id));
  }

  /**
   * @param {string} request
   * @param {number} size
   */
  async #bodyOf(request, size) {
    try {
      const { bytes } = await this.send("network.getData", { request, dataType: "request" });
      return Buffer.from(bytes.value, bytes.type === "base64" ? "base64" : "utf8");
    } catch {
      return Buffer.from(`${size} bytes`);
    }
  }

  /**
   * Firefox does not say when a socket's messages come, so each is waited for as one that stays silent.
   * @param {string} method
   * @param {any} event
   * @param {any} frames The page's frame manager.
   */
  #handshake(method, { request: { request: id, url }, response, errorText, timestamp }, frames) {
    if (method === "network.beforeRequestSent") {
      frames?.onWebSocketCreated(id, url.replace(/^http/, "ws"));
      frames?.onWebSocketRequest(id, { headers: [], wallTimeMs: timestamp });
    } else if (method === "network.responseStarted") {
      frames?.onWebSocketResponse(id, { status: response.status, statusText: response.statusText, headers: [] });
    } else {
      this.#sockets.delete(id);
      if (errorText) frames?.webSocketError(id, errorText === CANCELLED ? "closed before it was open" : errorText);
    }
  }
}

/**
 * The type of a request, where Playwright would get it wrong.
 * @param {any} event
 */
function typeOf({ navigation, request: { headers, destination, initiatorType, method } }) {
  /** @param {string} wanted */
  const header = (wanted) => headers.find((/** @type {{name: string}} */ { name }) => name.toLowerCase() === wanted)?.value.value;
  if (header("sec-websocket-key")) return "websocket";
  if (destination === "manifest") return "manifest";
  if (destination === "report") return "cspreport";
  if (destination === "json") return "script";
  if (navigation || destination) return undefined;
  if (initiatorType === "fetch" || initiatorType === "xmlhttprequest" || initiatorType === "font") return undefined;
  if (header("accept") === "text/event-stream") return "eventsource";
  return method === "POST" ? "ping" : "other";
}
