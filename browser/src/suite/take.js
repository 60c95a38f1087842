// Takes one shot of a page that a test has brought about, and gives the page back as it was.

/** @import { Survey } from "../proof/types.js" */
/** @import { Output } from "../shots/output.js" */
/** @import { TestTab } from "./watch.js" */
import { markMasks } from "../evidence/frames.js";
import { Failure } from "../failure.js";
import { isAmong, matches } from "../network/patterns.js";
import { isDeadEnd, isSameSite, placeOf, segmentsOf } from "../proof/address.js";
import { awaitContent } from "../proof/loading.js";
import { isSignIn, isSignInAddress, isSignUpAddress, speaksOfSigningIn } from "../proof/sign-in.js";
import { layOutWhole, reveal } from "../shots/reveal.js";
import { settle } from "../shots/settle.js";
import { shoot } from "../shots/shoot.js";

/** As after a flow's step: long enough for a debounced search, and too short to wait until a toast has gone. */
const HORIZON = 500;

/**
 * @param {TestTab} tab
 * @param {Output} output
 * @param {string[]} broken Patterns for the requests that the test makes fail.
 */
export async function take(tab, output, broken) {
  const { page, task } = tab;
  const verify = async (/** @type {Survey} */ seen) => requireMeantPage(tab, seen);
  /** @type {number | undefined} */
  let top;
  try {
    if (!/^https?:/.test(page.url())) throw new Failure("NavigationFailed", `the page is at ${page.url().slice(0, 60)}, and not at the application.`);
    let { pending } = await awaitContent(tab, await settle(tab, { horizon: HORIZON }), verify);
    const resettle = async () => void (pending = await settle(tab, { horizon: HORIZON, limit: pending.some(({ kind }) => kind !== "change") ? HORIZON : task.settleTimeout }));
    ({ top } = await tab.answer(page.evaluate(() => window.__sightline.scroll.extent())));
    const isWhole = task.fullPage || task.element !== null;
    if (isWhole) {
      await reveal(tab, output, resettle);
      if (pending.length) ({ pending } = await awaitContent(tab, pending));
      await layOutWhole(tab, resettle);
    }
    const subject = task.element ? { element: task.element } : isWhole ? "document" : "window";
    // To try the focus on each control would blur the test's fields, and close its menus.
    const shot = await shoot(tab, output, { id: task.stem, subject, pending, last: false, verify });
    const isAsAsked = tab.asked?.method() === "GET" && tab.reached !== undefined && placeOf(tab.reached) === placeOf(page.url());
    shot.asked_url = tab.driver.redactor.text(isAsAsked ? String(tab.asked?.url()) : page.url());
    shot.element = task.element === null ? undefined : tab.driver.redactor.text(task.element);
    shot.scroll = isWhole ? null : Math.round(top);
    // The first reply of a pop-up comes before there is a page to watch.
    shot.status ??= (await tab.answer(page.evaluate(() => Reflect.get(performance.getEntriesByType("navigation")[0] ?? {}, "responseStatus")))) || null;
    await output.addErrors(tab, shot);
    await output.addReceived(tab, shot);
    const unmeant = shot.requests?.filter(({ url }) => !broken.some((pattern) => matches(pattern, url)));
    if (unmeant?.length !== shot.requests?.length) Object.assign(shot, { requests: unmeant, simulated: ["error"] });
  } catch (error) {
    await tab.noteCredentials().catch(() => {});
    await output.fail(tab, tab.explain(error));
  }
  await giveBack(tab, top).catch(() => {});
}

/**
 * @param {TestTab} tab
 * @param {number | undefined} top
 */
async function giveBack(tab, top) {
  tab.patches = [];
  await tab.inFrames(async (frame) => {
    if (tab.driver.plan.evidence.length) await markMasks(frame, []);
    await frame.evaluate(() => {
      const { watched, scroll } = window.__sightline;
      scroll.restore();
      watched.masked.clear();
      for (const mark of ["data-sightline-hidden", "data-sightline-live"]) for (const one of watched.all(`[${mark}]`)) one.removeAttribute(mark);
    });
  });
  if (top !== undefined) await tab.answer(tab.page.evaluate((to) => window.__sightline.scroll.to(to), top));
}

/**
 * The test chooses its page. It may still have lost its session, or be aimed at another deployment than the review's.
 * @param {TestTab} tab
 * @param {Survey} seen
 */
function requireMeantPage({ page, task, asked, traffic, driver: { plan } }, seen) {
  const [at, place] = [page.url(), placeOf(page.url())];
  const isHome = isSameSite(plan.target, at) || isAmong(plan.ownHosts, new URL(at));
  const allow = `If that is meant, give the call \`expectUrl: ${JSON.stringify(isHome ? place.slice(new URL(at).origin.length) || "/" : place)}\`.`;
  const isExpected = task.expectUrl !== null && [at, place].some((form) => matches(task.expectUrl ?? "", form));
  if (isExpected && (isHome || /^\w+:\/\//.test(task.expectUrl ?? ""))) return;
  if (!isHome) throw new Failure("LeftSite", `the test is at ${place}, and the target is ${plan.target}. Set \`baseURL\` to \`process.env.SIGHTLINE_URL\`. ${allow}`);
  if (task.expectUrl !== null) throw new Failure("Redirected", `the test is at ${place}, and its expectUrl is ${task.expectUrl}.`);
  if ((task.expectStatus ?? 0) >= 400 && traffic.status === task.expectStatus) return;

  const wanted = asked?.url() ?? at;
  const [path, began, home] = [at, wanted, plan.target].map(segmentsOf);
  if (traffic.redirected && isDeadEnd(path, home) && !isDeadEnd(began, home)) throw new Failure("Redirected", `${placeOf(wanted)} led to ${place}. ${allow}`);
  const isMeant = speaksOfSigningIn(task.page) || /(log(ged)?|sign(ed)?)[-_]?(out|off|up)/i.test(task.page) || isSignInAddress(wanted) || isSignUpAddress(wanted);
  if (!isMeant && isSignIn(seen, placeOf(wanted) !== place)) throw new Failure("LoginRequired", `the test shows a login at ${place}, so it may have lost its session. ${allow}`);
}
