// A trace of a tab's steps, for Playwright's viewer.
//
// Playwright's own recording holds cookies, headers, bodies, typed values and the whole document, and no filter could be
// trusted to find all that is secret in it. So this one is written from nothing, with only what a snapshot may show.

/** @import { BrowserContext, Request } from "playwright-core" */
/** @import { Shot } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";
import { isMainDocument } from "../network/documents.js";

/** The version of Playwright's format. Later viewers read it too. */
const FORMAT = 10;
const MAX_REQUESTS = 2000;

/** @typedef {{title: string, start: number, end: number, value?: string, error?: string, picture?: {png: Buffer, url: string}, console?: Shot["console"]}} Entry */

export class Trace {
  /** @type {Entry[]} */
  steps = [];
  /** @type {Map<Request, {start: number, end?: number, status?: number}>} */
  #requests = new Map();

  /** @param {BrowserContext} context */
  watch(context) {
    const ended = (/** @type {Request} */ request, /** @type {number | undefined} */ status) => Object.assign(this.#requests.get(request) ?? {}, { end: Date.now(), status });
    context.on("request", (request) => this.#requests.size < MAX_REQUESTS && /^https?:/.test(request.url()) && this.#requests.set(request, { start: Date.now() }));
    context.on("response", (response) => ended(response.request(), response.status()));
  }

  get hasFailed() {
    return this.steps.some(({ error }) => error !== undefined);
  }

  /** Adds to the latest step. @param {Partial<Entry>} more */
  amend(more) {
    Object.assign(this.steps.at(-1) ?? {}, more);
  }

  /** @param {Tab} tab */
  async zip({ task, driver: { redactor, plan } }) {
    const viewport = { width: task.viewport.width, height: task.viewport.height };
    const began = Math.min(this.steps[0].start, ...[...this.#requests.values()].map(({ start }) => start)) - 1;
    const context = { type: "context-options", version: FORMAT, origin: "library", title: task.stem, browserName: plan.browser, platform: process.platform, sdkLanguage: "javascript" };
    const events = this.steps.flatMap((step, index) => eventsOf(step, index, { began, viewport, earlier: this.steps[index - 1] }));
    // The address of a picture, or of data, may be made from what a mask hides.
    const requests = [...this.#requests].filter(([request]) => !task.mask.length || isMainDocument(request));
    const lines = (/** @type {object[]} */ all) => Buffer.from(all.map((one) => `${redactor.json(JSON.stringify(one))}\n`).join(""));

    const zip = new (createRequire(import.meta.url)("playwright-core/lib/utilsBundle").yazl.ZipFile)();
    zip.addBuffer(lines([{ ...context, wallTime: began, monotonicTime: 0, options: { viewport } }, ...events]), "trace.trace");
    zip.addBuffer(lines([...requests.map(([request, timing]) => exchange(request, timing, began)), ...this.steps.flatMap(({ picture }, index) => (picture ? [pictureReply(index, began)] : []))]), "trace.network");
    this.steps.forEach(({ picture }, index) => picture && zip.addBuffer(picture.png, fileOf(index), { compress: false }));
    zip.end();
    return buffer(zip.outputStream);
  }
}

const fileOf = (/** @type {number} */ index) => `resources/step-${index}.png`;
/** The viewer answers this from the trace. */
const addressOf = (/** @type {number} */ index) => `https://sightline.invalid/step-${index}.png`;
const withoutValues = (/** @type {string} */ url) => url.replace(/\/\/[^/]*@/, "//").replace(/[?#;].*/, "");

/**
 * @param {Entry} step
 * @param {number} index
 * @param {{began: number, viewport: {width: number, height: number}, earlier: Entry | undefined}} trace
 */
function eventsOf({ title, start, end, value, error, picture, console = [] }, index, { began, viewport, earlier }) {
  const [call, time] = [{ callId: `step@${index}`, pageId: "page" }, end - began];
  /** The shot stands in for the document. @type {(phase: string, shown: number, url: string) => object} */
  const snapshot = (phase, shown, url) => {
    const html = ["HTML", {}, ["BODY", { style: "margin: 0" }, ["IMG", { src: addressOf(shown), style: "display: block; width: 100%" }]]];
    return { type: "frame-snapshot", snapshot: { ...call, phase, frameId: "frame", frameUrl: withoutValues(url), doctype: "html", html, viewport, timestamp: time, wallTime: end, collectionTime: 0, resourceOverrides: [], isMainFrame: true } };
  };
  return [
    { type: "before", ...call, startTime: start - began, title, class: "Test", method: "test.step", params: { value } },
    ...(earlier?.picture ? [snapshot("before", index - 1, earlier.picture.url)] : []),
    ...(picture ? [snapshot("after", index, picture.url), { type: "screencast-frame", pageId: call.pageId, file: fileOf(index), ...viewport, timestamp: time }] : []),
    ...console.map(({ message }) => ({ type: "console", pageId: call.pageId, time, messageType: "error", text: message, args: [], location: { url: "", lineNumber: 0, columnNumber: 0 } })),
    { type: "after", callId: call.callId, endTime: time, error: error === undefined ? undefined : { name: "Error", message: error } },
  ];
}

/**
 * @param {Pick<Request, "method" | "url">} request
 * @param {{start: number, end?: number, status?: number}} timing
 * @param {number} began
 * @param {object} [content]
 */
function exchange(request, { start, end = start, status = -1 }, began, content = { mimeType: "x-unknown" }) {
  const empty = { httpVersion: "HTTP/1.1", cookies: [], headers: [], headersSize: -1, bodySize: -1 };
  const [asked, answered] = [{ ...empty, method: request.method(), url: withoutValues(request.url()), queryString: [] }, { ...empty, status, statusText: "", redirectURL: "", content: { size: -1, ...content } }];
  const timings = { send: -1, wait: end - start, receive: -1 };
  return { type: "resource-snapshot", snapshot: { pageref: "page", _frameref: "frame", _monotonicTime: start - began, startedDateTime: new Date(start).toISOString(), time: end - start, request: asked, response: answered, cache: {}, timings } };
}

/** @type {(index: number, began: number) => object} */
const pictureReply = (index, began) => exchange({ method: () => "GET", url: () => addressOf(index) }, { start: began, status: 200 }, began, { mimeType: "image/png", _file: fileOf(index) });
