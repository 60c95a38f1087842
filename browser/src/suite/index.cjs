// The npm package's entry. It is CommonJS, so that tests of either kind can load it.

const { chromium, test } = require("@playwright/test");

/** Without this, the tests are not being run by Sightline, and nothing here has any effect. */
const isWanted = Boolean(process.env.SIGHTLINE_TESTS);

const ACTION = /^(click|dblclick|tap|fill|type|press|check|uncheck|selectOption|setInputFiles|hover|dragAndDrop|dispatchEvent|mouseClick|mouseUp|keyboard\w+)$/;

/** @type {Promise<typeof import("./watch.js")> | undefined} */
let loading;
/** @type {typeof import("./watch.js") | undefined} */
let watching;

// A page has to be watched from before its first request, which is long before the call. Only this hook, with which
// Playwright Test starts its own traces, tells of every context. It is no public API.
if (isWanted) {
  Reflect.get(chromium, "_instrumentation").addListener({
    /** @param {import("playwright-core").BrowserContext} context */
    async runAfterCreateBrowserContext(context) {
      watching = await (loading ??= import("./watch.js"));
      await watching.watch(context);
    },
    /** @type {(call: unknown, message?: {method?: string}) => void} */
    onApiCallBegin: (_, message) => void (ACTION.test(message?.method ?? "") && watching?.beginStep()),
  });
}

/** @type {typeof import("./types.cjs").sightline} */
async function sightline(page, name, options = {}) {
  if (typeof page?.mainFrame !== "function") throw new TypeError('sightline needs a page first, as in sightline(page, "checkout")');
  if (typeof name !== "string" || !/[\p{L}\p{N}]/u.test(name)) throw new TypeError('sightline needs a name, as in sightline(page, "checkout")');
  if (!isWanted) return;
  const info = test.info();
  const [allowed, began] = [info.timeout, Date.now()];
  // The shot has limits of its own, and its time is not counted against the test's.
  if (allowed) info.setTimeout(allowed + 600_000);
  try {
    const call = async () => (await import("./call.js")).call(/** @type {any} */ (page), name, options, info);
    await test.step(`sightline ${name}`, call, { box: true });
  } finally {
    if (allowed) info.setTimeout(allowed + Date.now() - began);
  }
}

exports.sightline = sightline;
