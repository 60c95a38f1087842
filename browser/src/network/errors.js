// A page's console errors and failed requests.

/** @import { Page, Request } from "playwright-core" */
/** @import { Session } from "../session/session.js" */
import { isBlocked, isExcused } from "./patterns.js";
import { isMainDocument } from "./traffic.js";

/** The most errors of each kind that one shot keeps. */
export const MAX_ERRORS = 100;

/** The page itself, or a navigation away from it, called the request off. */
const CANCELLED = /ERR_ABORTED|NS_BINDING_ABORTED|cancelled/i;

/** The browser's echoes of failed requests, which are recorded with more detail as requests. */
const ECHO = /^Failed to load resource/;

export class Errors {
  /** The hosts that `allowedHosts` kept the page from. @type {Set<string>} */
  blocked = new Set();
  /** Whether the main document's own status counts as an error, as it does after a flow's step. */
  includeDocument = false;
  /** @type {{console: Map<string, object>, requests: Map<string, object>}} */
  #seen = { console: new Map(), requests: new Map() };
  #cut = false;

  /**
   * @param {Page} page
   * @param {Session} session
   */
  constructor(page, { driver: { plan, redactor }, gateway }) {
    const clip = (/** @type {string} */ text) => redactor.text(text).slice(0, 4000);
    /** @type {(request: Request, status: number | null, error: string | null) => void} */
    const failed = (request, status, error) => {
      const url = request.url();
      if (isBlocked(plan, url)) this.blocked.add(new URL(url).host);
      if (isExcused(plan, url) || (isMainDocument(page, request) && !this.includeDocument)) return;
      // Browsers ask for this of their own accord.
      if (url.endsWith("/favicon.ico") && request.resourceType() === "other") return;
      // The target may have sent the page on to https, or to www.
      const to_target = [plan.target, page.url()].some((own) => new URL(own).host === new URL(url).host);
      this.#add("requests", { method: request.method(), url: clip(url), resource_type: request.resourceType(), status, error, to_target });
    };
    page.on("response", (response) => {
      if (response.status() < 200 || response.status() >= 400) failed(response.request(), response.status(), null);
    });
    page.on("requestfailed", (request) => {
      const error = request.failure()?.errorText ?? "failed";
      if (!CANCELLED.test(error)) failed(request, null, gateway.errorFor(request.url()) ?? error);
    });
    page.on("pageerror", ({ name, message, stack }) => {
      this.#add("console", { uncaught: true, message: clip(name ? `${name}: ${message}` : message), stack: stack ? clip(stack) : null });
    });
    page.on("console", (entry) => {
      if (entry.type() !== "error" || ECHO.test(entry.text())) return;
      const socket = /^WebSocket connection to '(\S+)' failed/.exec(entry.text())?.[1];
      if (socket && URL.canParse(socket) && isExcused(plan, socket)) return;
      const { url, lineNumber, columnNumber } = entry.location();
      const stack = url ? clip(`    at ${url}:${lineNumber + 1}:${columnNumber + 1}`) : null;
      this.#add("console", { uncaught: false, message: clip(entry.text()), stack });
    });
  }

  /**
   * @param {"console" | "requests"} kind
   * @param {{uncaught?: boolean, status?: number | null} & Record<string, unknown>} entry
   */
  #add(kind, entry) {
    const [seen, key] = [this.#seen[kind], JSON.stringify(entry)];
    // Noise must not crowd out what blocks.
    const grave = entry.uncaught || (entry.status ?? 0) >= 500;
    if (seen.size < MAX_ERRORS * (grave ? 2 : 1)) seen.set(key, entry);
    else this.#cut ||= !seen.has(key);
  }

  /** The errors since the last call, each once. */
  take() {
    const taken = { console: [...this.#seen.console.values()], requests: [...this.#seen.requests.values()], cut: this.#cut };
    [this.#seen, this.#cut] = [{ console: new Map(), requests: new Map() }, false];
    return taken;
  }
}
