// The step that calls the application's API.

/** @import { Step } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
import { failureOf } from "../failure.js";
import { isSignInAddress } from "../proof/sign-in.js";

/** How much of a refusal is quoted. */
const QUOTED = 200;

/**
 * Says whether the step was done: an optional one is skipped if what it names is not there.
 * @param {Tab} tab
 * @param {Step & {action: "request"}} step
 */
export async function sendRequest({ context, session, driver, gateway }, { method, url, body, contentType, expectStatus, optional, timeout }) {
  const { token } = session.state;
  /** @type {Record<string, string>} */
  const headers = { accept: "application/json, */*;q=0.8", origin: session.origin };
  if (body !== null) headers["content-type"] = contentType;
  if (token) headers.authorization = `Bearer ${token}`;
  // A redirect to the login would end in a 200.
  const response = await context.request.fetch(url, { method, headers, data: body === null ? undefined : Buffer.from(body), timeout, maxRedirects: 0 }).catch((error) => {
    throw new Error(gateway.errorFor(url) ?? failureOf(error).message);
  });
  const [status, { location }] = [response.status(), response.headers()];
  if (status === expectStatus) return true;
  if (optional && status === 404) return false;
  if (location && isSignInAddress(new URL(location, url).href) && !/(log|sign)[-_]?(out|off)/i.test(url)) throw new Error("it was sent on to a login");
  // These ask for the same request to be made elsewhere, so it has had no effect yet.
  if (location && ([301, 307, 308].includes(status) || new URL(location, url).origin !== new URL(url).origin)) throw new Error(`it was sent on to ${location.split("?")[0]}. Give the step that address`);
  if (expectStatus === null && status < 400) return true;
  const said = driver.redactor.text(await response.text()).replace(/\s+/g, " ").trim().slice(0, QUOTED);
  throw new Error(`it was answered with ${status}${expectStatus === null ? "" : `, not ${expectStatus}`}${said && `: ${said}`}`);
}
