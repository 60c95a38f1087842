// A step's `expectStatus`.

/** @import { Request, Response } from "playwright-core" */
/** @import { Tab } from "../session/tab.js" */
import { isMainDocument } from "../network/documents.js";
import { isOwn } from "../network/patterns.js";
import { until } from "./find.js";
import { settle } from "./settle.js";

const writesOrNavigates = (/** @type {Request} */ request) => request.method() !== "GET" || isMainDocument(request);

/**
 * Does `act`, and fails unless its request gets `status`. If it writes or navigates, one of those requests is meant, and
 * not a read that happens to be refused beside it. Only the request that is meant is excused.
 * @param {Tab} tab
 * @param {{status: number, timeout: number}} expected
 * @param {() => Promise<void>} act
 */
export async function expectingStatus(tab, { status, timeout }, act) {
  /** @type {Map<Request, Response | undefined>} */
  const made = new Map();
  const isApplications = (/** @type {Request} */ request) => isOwn(tab.driver.plan, request.url()) && (isMainDocument(request) || /^(fetch|xhr)$/.test(request.resourceType()));
  const asked = (/** @type {Request} */ request) => isApplications(request) && made.set(request, undefined);
  const answered = (/** @type {Response} */ response) => made.has(response.request()) && made.set(response.request(), response);
  function candidates() {
    const onlyReads = ![...made.keys()].some(writesOrNavigates);
    return [...made].flatMap(([request, response]) => (response && (onlyReads || writesOrNavigates(request)) ? [response] : []));
  }
  const meant = () => candidates().find((response) => response.status() === status);
  function unmet() {
    const got = candidates().slice(0, 3).map((response) => `${response.request().method()} ${new URL(response.url()).pathname} got ${response.status()}`);
    return meant() ? undefined : `no request of the step was answered with ${status}${got.length ? `: ${got.join(", ")}` : ""}`;
  }

  tab.context.on("request", asked).on("response", answered);
  try {
    await act();
    await settle(tab, { horizon: 0 });
    await until(tab, timeout, async () => unmet());
    tab.errors.excuse(/** @type {Response} */ (meant()));
  } finally {
    tab.context.off("request", asked).off("response", answered);
  }
}
