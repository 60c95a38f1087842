// One role: how it reaches the target, and the state that its login left.

/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Driver } from "../commands.js" */
/** @import { Role } from "../protocol.js" */
import { randomUUID } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { playwright } from "../engine/engine.js";
import { Failure, failureOf } from "../failure.js";
import { helperScript } from "../inpage/index.js";
import { restoreStorage } from "../inpage/storage.js";
import { certificateFailure } from "../network/certificate.js";
import { Gateway } from "../network/gateway.js";
import { CREDENTIAL, credentialsIn, isToken } from "../secrets/credentials.js";
import { userAgentOf } from "./phone.js";

/** The sitemap protocol's own limit. */
const MAX_REPLY = 50 * 2 ** 20;

/**
 * @typedef {Awaited<ReturnType<BrowserContext["storageState"]>>} Storage
 * @typedef {object} State
 * @property {Storage} storage
 * @property {Record<string, string>} sessionStorage
 * @property {string} [token] For the application's API.
 * @property {import("./expiry.js").Form} [form]
 * @property {import("../protocol.js").Task} [login] What made this state, if taking its steps again would renew it.
 */

export class Session {
  /**
   * @param {Driver} driver
   * @param {Role} role
   * @param {Gateway} [gateway]
   * @param {ReturnType<Gateway["open"]>} [route] The options that send a browser context through it.
   */
  constructor(driver, role, gateway = new Gateway(driver.plan, role), route = gateway.open()) {
    this.driver = driver;
    this.role = role;
    this.gateway = gateway;
    this.route = route;
    const { hostname, protocol, origin } = new URL(driver.plan.target);
    this.origin = origin;
    const scope = { domain: hostname, path: "/", expires: -1, httpOnly: false, secure: protocol === "https:" };
    const cookies = Object.entries(role.cookies).map(([name, value]) => ({ name, value, ...scope, sameSite: /** @type {const} */ ("Lax") }));
    /** @type {State} */
    this.state = { storage: { cookies, origins: [] }, sessionStorage: {} };
    if (role.basicAuth) driver.redactor.add([role.basicAuth]);
  }

  /**
   * Takes on the state that a login left. The credentials in it are secrets from now on.
   * @param {State} state
   */
  adopt(state) {
    this.state = state;
    if (!this.role.login) return;
    const values = [...state.storage.cookies.map(({ value }) => value), ...credentialsIn([this.localStorage, state.sessionStorage].flatMap(Object.entries))];
    this.driver.redactor.add([...values.filter(isToken), state.token ?? ""]);
  }

  /**
   * Takes the credentials that a page holds now for secrets.
   * @param {Storage["cookies"]} cookies
   * @param {[string, string][]} stored
   */
  noteCurrent(cookies, stored) {
    const isCredential = (/** @type {{name: string}} */ { name }) => CREDENTIAL.test(name) || this.state.storage.cookies.some((one) => one.name === name && isToken(one.value));
    this.noteTokens(cookies.filter(isCredential).map(({ value }) => value), stored);
  }

  /**
   * Takes those of these for secrets that look like a credential.
   * @param {string[]} values
   * @param {[string, string][]} stored
   */
  noteTokens(values, stored) {
    this.driver.redactor.add([...values, ...credentialsIn(stored)].filter(isToken));
  }

  /**
   * A cookie that the server sets in place of one of the login's is a secret too.
   * @param {string[]} headers Those of a reply that set cookies.
   */
  noteRenewed(headers) {
    const isSecret = (/** @type {string} */ name, /** @type {string} */ value) => this.state.storage.cookies.some((one) => one.name === name && one.value !== value && isToken(one.value));
    const renewed = headers.flatMap((header) => [...header.matchAll(/^([^=;]+)=([^;\n]*)/gm)]).filter(([, name, value]) => isToken(value) && isSecret(name, value));
    if (renewed.length) this.driver.redactor.add(renewed.map(([, , value]) => value));
  }

  /** The same role before its login. */
  signedOut() {
    return new Session(this.driver, this.role, this.gateway, this.route);
  }

  /** @returns {Record<string, string>} */
  get localStorage() {
    const entries = this.state.storage.origins.find(({ origin }) => origin === this.origin)?.localStorage ?? [];
    return Object.fromEntries(entries.map(({ name, value }) => [name, value]));
  }

  /**
   * @param {import("../protocol.js").Task} task
   * @param {import("../inpage/index.js").Time} time
   * @param {import("../engine/engine.js").Reach} reach
   * @param {Gateway} [own] The tab's own gateway, if it has one.
   */
  async newContext({ viewport, steps }, time, reach, own) {
    const { width, height, scale, touch } = viewport;
    // A flow's downloads are begun to see that they work.
    const isFlow = steps.length > 0;
    const { plan, engine } = this.driver;
    const { cookies, origins } = this.state.storage;
    // Playwright restores an origin by opening a page on it. For the target's localStorage, `restoreStorage` is quicker.
    const others = origins.filter((one) => one.origin !== this.origin || Reflect.get(one, "indexedDB")?.length);
    /** @type {BrowserContextOptions} */
    const options = { viewport: { width, height }, deviceScaleFactor: scale, hasTouch: touch, locale: plan.locale, timezoneId: plan.timeZone };
    const browser = await engine.browser(reach);
    // A service worker would send its requests where neither the guard nor a stub can tell what they are for.
    if (own) options.serviceWorkers = "block";
    options.userAgent = userAgentOf(viewport, plan.browser, browser);
    const context = await browser.newContext({ ...options, ...(await (own?.open() ?? this.route)), storageState: { cookies, origins: others }, acceptDownloads: isFlow });
    await context.addInitScript(helperScript(time));
    return context;
  }

  /**
   * Makes the page's next document start from the login's storage, whatever earlier visits left behind.
   * @param {Page} page
   */
  restoreStorage(page) {
    return page.addInitScript(restoreStorage, { visit: randomUUID(), origin: this.origin, local: this.localStorage, session: this.state.sessionStorage });
  }

  /**
   * Keeps up with a server that renews its session cookies.
   * @param {Storage["cookies"]} given What a tab or a request began with. What it still has may be older than the session's.
   * @param {Storage["cookies"]} current
   */
  renew(given, current) {
    const { storage } = this.state;
    storage.cookies = storage.cookies.map((cookie) => {
      const [before, after] = [given, current].map((all) => all.find(({ name, domain, path }) => name === cookie.name && domain === cookie.domain && path === cookie.path));
      return cookie.httpOnly && after && (after.value !== before?.value || after.expires > cookie.expires) ? after : cookie;
    });
  }

  /**
   * Asks for `url` as this role, with no page.
   * @param {string} url
   * @param {number} timeout
   */
  async fetch(url, timeout) {
    const { token, storage: { cookies } } = this.state;
    const client = await playwright.request.newContext({ ...(await this.route), storageState: { cookies, origins: [] } });
    try {
      // Playwright drops the Authorization header at a redirect to another origin.
      const headers = { accept: "application/json, */*;q=0.8", ...(token && { authorization: `Bearer ${token}` }) };
      const response = await client.get(url, { headers, timeout });
      const bytes = await response.body();
      if (bytes.length > MAX_REPLY) throw new Error(`the reply is over ${MAX_REPLY / 2 ** 20} MiB`);
      const body = bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { maxOutputLength: MAX_REPLY }) : bytes;
      this.renew(cookies, (await client.storageState()).cookies);
      return { status: response.status(), body: new TextDecoder().decode(body) };
    } catch (error) {
      const cause = this.gateway.errorFor(url) ?? failureOf(error).message;
      throw certificateFailure(url, cause) ?? new Failure("RequestFailed", cause);
    } finally {
      await client.dispose();
    }
  }
}
