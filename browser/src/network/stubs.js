// Answers in the application's place.

/** @import { BrowserContext, Request, Route } from "playwright-core" */
/** @import { Simulated, Stub, Task } from "../protocol.js" */
/** @import { Traffic } from "./traffic.js" */
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, failureOf } from "../failure.js";
import { matches } from "./patterns.js";

export class Stubs {
  /** @type {Set<Simulated>} */
  simulated = new Set();
  /** @type {Set<Stub>} */
  #used = new Set();
  /** The methods and addresses of the requests that were made to fail. @type {Set<string>} */
  #failed = new Set();
  /** The addresses that will never be answered. @type {Set<string>} */
  held = new Set();
  /** Why a patch could not be applied. @type {string | undefined} */
  #misfit;

  /**
   * @param {Task} task
   * @param {Traffic} traffic
   */
  constructor(task, traffic) {
    this.task = task;
    this.traffic = traffic;
  }

  /** @param {BrowserContext} context */
  async install(context) {
    const { stubs } = this.task;
    if (stubs.length) await context.route((url) => stubs.some((stub) => matches(stub.url, url.href)), (route, request) => this.#handle(route, request).catch(() => {}));
  }

  /**
   * Whether a stub made this request fail.
   * @param {string} url
   * @param {string} [method]
   */
  broke(url, method = "GET") {
    return this.#failed.has(`${method} ${url}`);
  }

  /** A page that a stub did not reach is not in the state that it is named for. */
  requireUsed() {
    if (this.#misfit) throw new Failure("StubUnused", this.#misfit);
    const unused = this.task.stubs.find((stub) => !stub.optional && !this.#used.has(stub));
    if (unused) throw new Failure("StubUnused", `no request matched the stub for ${unused.method ? `${unused.method} ` : ""}${unused.url}. Correct its url, or mark it \`optional\`.`);
  }

  /**
   * @param {Route} route
   * @param {Request} request
   */
  async #handle(route, request) {
    const stub = this.task.stubs.find(({ url, method }) => (!method || method === request.method()) && matches(url, request.url()));
    if (!stub) return route.fallback();
    const { effect, delay } = stub;
    this.#used.add(stub);
    if (delay >= this.task.settleTimeout) {
      this.simulated.add("waiting");
      this.held.add(request.url());
      return this.traffic.forget(request);
    }
    await sleep(delay);
    if (effect.kind === "pass") return route.fallback();
    const isError = effect.kind === "fail" || (effect.kind === "answer" && effect.status >= 400);
    this.simulated.add(isError ? "error" : "data");
    if (isError) this.#failed.add(`${request.method()} ${request.url()}`);
    if (effect.kind === "fail") return route.abort("internetdisconnected");
    if (effect.kind === "answer") return route.fulfill({ status: effect.status, contentType: effect.contentType, body: Buffer.from(effect.base64, "base64") });

    const response = await route.fetch({ timeout: this.task.timeout }).catch(() => undefined);
    // The application's own failure is for the review to judge.
    if (!response?.ok()) return response ? route.fulfill({ response }) : route.abort();
    try {
      return await route.fulfill({ response, body: patched(await response.text(), effect.values) });
    } catch (error) {
      if (!stub.optional) this.#misfit ??= `the reply from ${stub.url} could not be patched: ${error instanceof SyntaxError ? "it is not JSON" : failureOf(error).message}`;
      return route.fulfill({ response });
    }
  }
}

/**
 * @param {string} text
 * @param {Record<string, unknown>} values By JSON Pointer.
 */
function patched(text, values) {
  // Parsing would round a long id, so those cross as marked text.
  const mark = `${crypto.randomUUID()}:`;
  const body = JSON.parse(text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) => (/^-?\d{16,}$/.test(token) ? `"${mark}${token}"` : token)));
  for (const [pointer, value] of Object.entries(values)) {
    const keys = pointer.split("/").slice(1).map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (!put(body, keys, value)) throw new Error(`it has nothing at ${pointer}`);
  }
  return JSON.stringify(body).replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
}

/**
 * Replaces what is at `keys`, and says whether anything was.
 * @param {unknown} holder
 * @param {string[]} keys
 * @param {unknown} value
 * @returns {boolean}
 */
function put(holder, [key, ...rest], value) {
  if (typeof holder !== "object" || holder === null) return false;
  const present = Object.keys(holder).filter((one) => key === "*" || one === key);
  return present.map((one) => (rest.length ? put(Reflect.get(holder, one), rest, value) : Reflect.set(holder, one, structuredClone(value)))).includes(true);
}
