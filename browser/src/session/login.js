// Signs a role in, once.

/** @import { Task, Login, Outcome } from "../protocol.js" */
/** @import { Form } from "./expiry.js" */
/** @import { Session, State } from "./session.js" */
import { Failure, failureOf } from "../failure.js";
import { matches } from "../network/patterns.js";
import { placeOf } from "../proof/address.js";
import { isVisible, until } from "../shots/find.js";
import { touchesMask } from "../shots/masks.js";
import { Output } from "../shots/output.js";
import { settle } from "../shots/settle.js";
import { describe, perform } from "../shots/steps.js";
import { Tab } from "./tab.js";

/** Where applications say why a login was refused. */
const COMPLAINT = "[role=alert], .error, .errornote, .alert-danger, .flash-error, [class*=error-message]";

/**
 * @param {Session} session
 * @param {Task} task
 * @returns {Promise<Outcome>}
 */
export async function logIn(session, task) {
  const { login, name } = session.role;
  const output = new Output(session.driver, task);
  if (!login) return output.outcome();
  if (login.storageState) session.adopt(withStoredState(session, login.storageState));
  if (!login.steps.length && !login.successSelector && !login.apiTokenFrom) return output.outcome();

  const tab = await Tab.open(session, task, "login");
  try {
    await tab.begin({ ...task, url: login.url });
    const form = await fillIn(tab, login);
    await confirm(tab, login, form);
    session.adopt({ ...(await tab.answer(stateOf(tab, login, form))), login: login.steps.length ? task : undefined });
  } catch (error) {
    const cause = `${tab.explain(error).message}${await complaint(tab)}${tab.blockedHint()}`;
    await output.fail(tab, { reason: "LoginFailed", message: `the login ${name} failed at ${tab.page.url().split(/[?#]/)[0]}: ${cause}. Check its steps and Secrets.` });
  } finally {
    await tab.close();
  }
  return output.outcome();
}

/**
 * @param {Session} session
 * @param {string} json
 * @returns {State}
 */
function withStoredState({ state, role }, json) {
  try {
    const { cookies = [], origins = [] } = JSON.parse(json);
    if (cookies.length + origins.length > 0) return { ...state, storage: { cookies: [...cookies, ...state.storage.cookies], origins: [...origins] } };
  } catch {
    // The parser's own message would quote the secret.
  }
  throw new Failure("LoginFailed", `storageStateFrom of the login ${role.name} is not the JSON that Playwright's storageState saves, with cookies or origins`);
}

/**
 * @param {Tab} tab
 * @param {Login} login
 */
async function fillIn(tab, { steps }) {
  /** @type {Omit<Form, "dedicated"> | undefined} */
  let form;
  await settle(tab, { horizon: 0 });
  for (const [index, step] of steps.entries()) {
    try {
      const done = await perform(tab, step);
      if (done && step.action === "fill") form ??= { address: placeOf(tab.page.url()), field: step.selector };
    } catch (error) {
      throw new Failure("LoginFailed", `step ${index + 1} (${describe(step)}): ${failureOf(error).message}`);
    }
  }
  return form;
}

/**
 * @param {Tab} tab
 * @param {Login} login
 * @param {Omit<Form, "dedicated"> | undefined} form
 */
async function confirm(tab, { successSelector, loggedOutUrl, steps }, form) {
  async function obstacle() {
    if (successSelector) return (await isVisible(tab, successSelector)) ? undefined : `${successSelector} did not appear`;
    if (loggedOutUrl && matches(loggedOutUrl, tab.page.url())) return "the browser is still at the login";
    const fields = steps.flatMap((step) => (step.action === "fill" ? [step.selector] : []));
    for (const field of fields) if (await isVisible(tab, field)) return "the form is still there";
    if (form && !tab.page.url().startsWith(tab.session.origin) && placeOf(tab.page.url()) === form.address) return "the browser did not come back to the target";
    return (tab.traffic.status ?? 0) >= 400 ? `the page answered ${tab.traffic.status}` : undefined;
  }
  // Between two pages of a login, the form is gone for a moment.
  await until(tab, steps.at(-1)?.timeout ?? tab.task.timeout, async () => (await obstacle()) ?? (await settle(tab, { horizon: 0 }).then(obstacle)));
}

/**
 * @param {Tab} tab
 * @param {Login} login
 * @param {Omit<Form, "dedicated"> | undefined} form
 * @returns {Promise<State>}
 */
async function stateOf({ page, context, session }, { apiTokenFrom }, form) {
  const storage = await context.storageState({ indexedDB: true });
  const home = page.url().startsWith(`${session.origin}/`);
  /** @type {Record<string, string>[]} */
  const [local, sessionStorage] = home ? await page.evaluate(() => [{ ...window.localStorage }, { ...window.sessionStorage }]) : [{}, {}];
  delete sessionStorage.__sightline;
  const dedicated = form?.address !== placeOf(page.url()) && form?.address !== placeOf(session.driver.plan.target);
  const state = { storage, sessionStorage, form: form && { ...form, dedicated } };
  if (!apiTokenFrom) return state;

  const { localStorage: localKey, sessionStorage: sessionKey, cookie, field } = apiTokenFrom;
  const stored = localKey ? local[localKey] : sessionKey ? sessionStorage[sessionKey] : storage.cookies.find(({ name }) => name === cookie)?.value;
  const parsed = stored && /^["{]/.test(stored) ? await new Response(stored).json().catch(() => stored) : stored;
  const token = field ? parsed?.[field] : parsed;
  if (typeof token !== "string" || !token) throw new Failure("LoginFailed", `there is no token in ${JSON.stringify(apiTokenFrom)}`);
  return { ...state, token };
}

/** @param {Tab} tab */
async function complaint(tab) {
  const locator = tab.page.locator(COMPLAINT).filter({ visible: true, hasText: /\S/ });
  const isMasked = await tab.answer(touchesMask(tab, { frame: tab.page.mainFrame(), locator })).catch(() => true);
  const texts = isMasked ? [] : await tab.answer(locator.allInnerTexts()).catch(() => []);
  const said = tab.driver.redactor.text(texts.find((text) => text.trim()) ?? "").replace(/\s+/g, " ").trim();
  return said && `. The page says "${said.slice(0, 200)}"`;
}
