// Answers in the application's place. This is done in the gateway, because with any route of Playwright's the browser
// skips the CORS preflight of every request.

/** @import { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http" */
/** @import { Plan, Simulated, Stub, Task } from "../protocol.js" */
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, failureOf } from "../failure.js";
import { patched } from "./patch.js";
import { isOwn, matches } from "./patterns.js";

/**
 * Sends the request on to the application, with more headers. `take` says whether it will answer with the reply itself.
 * @typedef {(take?: (reply: IncomingMessage) => boolean, headers?: OutgoingHttpHeaders) => void} Forward
 */

export class Stubs {
  /** @type {Set<Simulated>} */
  simulated = new Set();
  /** @type {Set<Stub>} */
  #used = new Set();
  /** The methods and addresses of the requests that were made to fail. @type {Set<string>} */
  #failed = new Set();
  /** Why a patch could not be applied. @type {string | undefined} */
  #misfit;

  /**
   * @param {Plan} plan
   * @param {Task} task
   */
  constructor(plan, task) {
    this.plan = plan;
    this.task = task;
  }

  /**
   * Whether a stub made this request fail.
   * @param {string} url
   * @param {string} [method]
   */
  broke(url, method = "GET") {
    return this.#failed.has(`${method} ${url}`);
  }

  /**
   * Whether this request will never be answered.
   * @param {string} url
   * @param {string} [method]
   */
  holds(url, method = "GET") {
    return (this.#for(url, method)?.delay ?? -1) >= this.task.settleTimeout;
  }

  /** A page that a stub did not reach is not in the state that it is named for. */
  requireUsed() {
    if (this.#misfit) throw new Failure("StubUnused", this.#misfit);
    const unused = this.task.stubs.find((stub) => !stub.optional && !this.#used.has(stub));
    if (unused) throw new Failure("StubUnused", `no request matched the stub for ${unused.method ? `${unused.method} ` : ""}${unused.url}. Correct its url, or mark it \`optional\`.`);
  }

  /**
   * @param {URL} address
   * @param {IncomingMessage} request
   * @param {ServerResponse} response
   * @param {Forward} forward
   */
  async answer({ href: url }, request, response, forward) {
    const intended = request.method === "OPTIONS" ? request.headers["access-control-request-method"] : undefined;
    const method = intended ?? request.method;
    const stub = this.#for(url, method);
    if (!stub) return forward();
    const { effect, delay } = stub;
    const reachesApplication = !this.holds(url, method) && (effect.kind === "pass" || effect.kind === "patch");
    if (intended) return reachesApplication ? forward() : void response.writeHead(204, allowing(request)).end();

    this.#used.add(stub);
    // Only a state that the spec insists on, of the application itself, may excuse an error page or a spinner.
    const simulate = (/** @type {Simulated} */ state) => void this.simulated.add(!stub.optional && isOwn(this.plan, url) ? state : "data");
    if (this.holds(url, method)) return simulate("waiting");
    await sleep(delay);
    if (effect.kind === "pass") return forward();
    const isError = effect.kind === "fail" || (effect.kind === "answer" && effect.status >= 400);
    simulate(isError ? "error" : "data");
    if (isError) this.#failed.add(`${method} ${url}`);
    if (effect.kind === "fail") return void request.socket.destroy();
    if (effect.kind === "answer") return void response.writeHead(effect.status, { "content-type": effect.contentType, ...allowing(request) }).end(Buffer.from(effect.base64, "base64"));

    const patch = (/** @type {IncomingMessage} */ reply) => {
      // The application's own failure is for the review to judge.
      if (Number(reply.statusCode) >= 300) return false;
      const headers = Object.entries(reply.headers).filter(([name]) => !/^(content-length|transfer-encoding|etag|last-modified)$/.test(name));
      text(reply).then((body) => response.writeHead(Number(reply.statusCode), Object.fromEntries(headers)).end(this.#patch(stub, body, effect.values)), () => request.socket.destroy());
      return true;
    };
    return forward(patch, { "accept-encoding": "identity" });
  }

  /**
   * @param {string} url
   * @param {string} [method]
   */
  #for(url, method) {
    return this.task.stubs.find((stub) => (!stub.method || stub.method === method) && matches(stub.url, url));
  }

  /**
   * @param {Stub} stub
   * @param {string} body
   * @param {Record<string, unknown>} values
   */
  #patch(stub, body, values) {
    try {
      return patched(body, values);
    } catch (error) {
      if (!stub.optional) this.#misfit ??= `the reply from ${stub.url} could not be patched: ${error instanceof SyntaxError ? "it is not JSON" : failureOf(error).message}`;
      return body;
    }
  }
}

/**
 * The CORS headers that let the page read a stub's answer.
 * @param {IncomingMessage} request
 * @returns {OutgoingHttpHeaders}
 */
function allowing({ headers }) {
  return {
    "access-control-allow-origin": headers.origin ?? "*",
    "access-control-allow-credentials": "true",
    "access-control-allow-methods": headers["access-control-request-method"] ?? "",
    "access-control-allow-headers": headers["access-control-request-headers"] ?? "",
  };
}
