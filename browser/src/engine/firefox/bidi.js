// Stands between Playwright and a stock Firefox, and supplies what either leaves out of WebDriver BiDi.

/** @import { Browser } from "playwright-core" */
import { internalsOf } from "../internals.js";
import { emulateDevices } from "./devices.js";
import { keepFocusInPages } from "./focus.js";
import { noticeUndecodable } from "./replies.js";
import { Requests } from "./requests.js";
import { browserWindow } from "./window.js";

/** Firefox counts only the touch points of a real screen. */
const ONE_TOUCH_POINT = `() => { Object.defineProperty(Navigator.prototype, "maxTouchPoints", { get: () => 1 }) }`;

/** @param {Browser} browser */
export async function completeBidi(browser) {
  const inner = internalsOf(browser);
  const { _connection: connection, _browserSession: session } = inner;
  const [write, read] = [connection.rawSend.bind(connection), connection._transport.onmessage];
  const send = session.send.bind(session);
  const run = await browserWindow(send);
  await run(keepFocusInPages);
  const emulate = await emulateDevices(run);
  const requests = await Requests.start(inner, send, run);

  /**
   * @param {any} context
   * @param {string | undefined} scheme
   */
  function dress({ _browserContextId: id, _options: options }, scheme = options.colorScheme) {
    return emulate(id, { colorScheme: scheme === "dark" ? "dark" : "light", touch: Boolean(options.hasTouch) });
  }

  /** @param {any} context */
  async function prepare(context) {
    requests.watch(context);
    const scripts = [String(noticeUndecodable), ...(context._options.hasTouch ? [ONE_TOUCH_POINT] : [])];
    await Promise.all([dress(context), ...scripts.map((script) => send("script.addPreloadScript", { functionDeclaration: script, userContexts: [context._browserContextId] }))]);
  }

  const createContext = inner.doCreateNewContext.bind(inner);
  inner.doCreateNewContext = async (/** @type {object} */ options) => {
    const context = await createContext(options);
    await prepare(context);
    return context;
  };

  /** @param {{method: string, params: any}} command */
  function amend({ method, params }) {
    // Playwright names the gateway for plain HTTP only, and HTTPS would go round it.
    if (method === "browser.createUserContext" && params.proxy) params.proxy.sslProxy = params.proxy.httpProxy;
    if (method !== "input.performActions") return;
    // The pointer may not leave the window. Just past its last pixel is allowed, and is over nothing too.
    const size = inner._bidiPages.get(params.context)?._page.emulatedSize()?.viewport;
    for (const action of params.actions.flatMap((/** @type {any} */ source) => source.actions)) {
      if (size && action.type === "pointerMove" && action.x < 0) [action.x, action.y] = [size.width, size.height];
    }
  }

  /**
   * The work that takes the place of a command, if it is not for Firefox.
   * @param {{method: string, params: any}} command
   */
  function replacement({ method, params }) {
    // One context's routes would empty the cache of every other. They see what is cached anyway.
    if (method === "network.setCacheBehavior" && !params.contexts) return Promise.resolve();
    if (method !== "emulation.setMediaFeaturesOverride") return undefined;
    const page = inner._bidiPages.get(params.contexts?.[0]);
    return page ? dress(page._browserContext, params.features["prefers-color-scheme"]) : Promise.resolve();
  }

  connection.rawSend = (/** @type {{id: number, method: string, params: any}} */ command) => {
    const { id } = command;
    amend(command);
    const work = replacement(command);
    if (!work) return write(command);
    return work.then(
      () => read({ id, type: "success", result: {} }),
      (error) => read({ id, type: "error", error: "unknown error", message: String(error) }),
    );
  };

  connection._transport.onmessage = (/** @type {{method?: string, params: any}} */ message) => {
    const { method, params } = message;
    if (method?.startsWith("network.")) return requests.hear(method, params, () => read(message));
    if (method === "browsingContext.contextCreated" && params.parent) {
      read(message);
      // Playwright gives a frame no address until it navigates. It would be passed over, though a script may write into it.
      return queueMicrotask(() => inner._findPageForFrame(params.context)?._page.frameManager.frameCommittedSameDocumentNavigation(params.context, params.url || "about:blank"));
    }
    // Of a logged error, Playwright keeps only the word "Error".
    if (method === "log.entryAdded" && params.args?.some((/** @type {{type: string}} */ { type }) => type === "error")) params.args = [{ type: "string", value: params.text }];
    return read(message);
  };
}
