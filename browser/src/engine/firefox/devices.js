// Colour schemes and touch screens. WebDriver BiDi has no commands for them in Firefox, so they are set as its
// own responsive design mode sets them.

/** @import { Run } from "./window.js" */
/** @typedef {{colorScheme: string, touch: boolean}} Device */

/**
 * Runs in the browser's window. Every tab of a user context gets its device before it loads anything, a pop-up too.
 * @param {any} window
 */
function watchTabs(window) {
  const { Services, ChromeUtils, BrowsingContext } = window;
  const needed = ["prefersColorSchemeOverride", "touchEventsOverride"];
  const missing = needed.filter((name) => !(name in BrowsingContext.prototype));
  if (missing.length) throw new Error(`it has no ${missing.join(" or ")}`);
  const { UserContextManager } = ChromeUtils.importESModule("chrome://remote/content/shared/UserContextManager.sys.mjs");
  /** @type {Map<number, Device>} */
  const devices = new Map();

  /** @param {any} tab */
  function dress(tab) {
    const device = !tab.parent && devices.get(tab.originAttributes.userContextId);
    if (!device) return;
    tab.prefersColorSchemeOverride = device.colorScheme;
    if (device.touch) tab.touchEventsOverride = "enabled";
  }

  Services.obs.addObserver(dress, "browsing-context-attached");
  window.sightlineEmulate = (/** @type {string} */ userContext, /** @type {Device} */ device) => {
    devices.set(UserContextManager.getInternalIdById(userContext), device);
    for (const { gBrowser } of Services.wm.getEnumerator("navigator:browser")) {
      for (const { browsingContext } of gBrowser?.browsers ?? []) if (browsingContext) dress(browsingContext);
    }
  };
}

/**
 * Returns the function that gives a user context its device.
 * @param {Run} run
 */
export async function emulateDevices(run) {
  await run(watchTabs);
  return (/** @type {string} */ userContext, /** @type {Device} */ device) => run((window, ...args) => window.sightlineEmulate(...args), userContext, device);
}
