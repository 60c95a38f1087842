// What a stock Firefox is started with, beside the preferences that it and Playwright choose for automation.

const FINE_POINTER_THAT_HOVERS = 2 | 4;

/** The same pixels on every machine, whatever its desktop prefers. */
const LOOKS = {
  "image.animation_mode": "none",
  "general.smoothScroll": false,
  "layout.css.prefers-color-scheme.content-override": 1,
  "ui.prefersReducedMotion": 0,
  "ui.prefersReducedTransparency": 0,
  "ui.useAccessibilityTheme": 0,
  "ui.textScaleFactor": 100,
  "ui.primaryPointerCapabilities": FINE_POINTER_THAT_HOVERS,
  "ui.allPointerCapabilities": FINE_POINTER_THAT_HOVERS,
  "ui.useOverlayScrollbars": 1,
  "widget.non-native-theme.use-theme-accent": false,
  "layout.spellcheckDefault": 0,
  // The generic families of Firefox on Windows, and of Chromium. Linux would choose wider ones, which few visitors have.
  "font.name-list.sans-serif.x-western": "Arial, Liberation Sans, sans-serif",
  "font.name-list.serif.x-western": "Times New Roman, Liberation Serif, serif",
  // In place of Firefox's own page about an empty 404 or 500.
  "browser.http.blank_page_with_error_response.enabled": true,
  // `ontouchstart`, as on Android. It shows only where touch is emulated.
  "dom.w3c_touch_events.legacy_apis.enabled": true,
};

/** Nothing is asked of any server but by a page. */
const BACKGROUND = {
  "app.normandy.enabled": false,
  "app.shield.optoutstudies.enabled": false,
  "app.update.auto": false,
  "browser.newtab.preload": false,
  "browser.region.update.enabled": false,
  "browser.safebrowsing.provider.mozilla.updateURL": "",
  "browser.safebrowsing.update.enabled": false,
  "browser.search.suggest.enabled": false,
  "doh-rollout.disable-heuristics": true,
  "dom.push.serverURL": "",
  "extensions.blocklist.enabled": false,
  "identity.fxaccounts.enabled": false,
  "media.gmp-manager.url": "data:,",
  "messaging-system.rsexperimentloader.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.predictor.enabled": false,
  "network.trr.mode": 5,
  "security.OCSP.enabled": 0,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.server": "",
  "toolkit.telemetry.unified": false,
};

/** Nothing goes round the gateway. */
const GATEWAY = {
  "network.proxy.allow_hijacking_localhost": true,
  "network.proxy.testing_localhost_is_secure_when_hijacked": true,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
};

/** What only a person's browser needs. */
const LEAN = {
  "browser.cache.disk.enable": false,
  "browser.sessionhistory.max_total_viewers": 0,
  "browser.sessionstore.max_tabs_undo": 0,
  "browser.sessionstore.max_windows_undo": 0,
  "browser.download.alwaysOpenPanel": false,
  "browser.chrome.site_icons": false,
  "dom.ipc.processPrelaunch.fission.number": 1,
  "pdfjs.disabled": true,
  "places.history.enabled": false,
};

export const PREFERENCES = { ...LOOKS, ...BACKGROUND, ...GATEWAY, ...LEAN };
