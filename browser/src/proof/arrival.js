// The first proof: the browser ended at the page that it was sent to.

/** @import { Tab } from "../session/tab.js" */
/** @import { Survey } from "./types.js" */
import { Failure } from "../failure.js";
import { matches } from "../network/patterns.js";
import { refuseExpiredLogin } from "../session/expiry.js";
import { isVisible } from "../shots/find.js";
import { isDeadEnd, isSamePage, isSameSite, placeOf, segmentsOf } from "./address.js";
import { isSignIn, isSignInAddress, isSignUpAddress } from "./sign-in.js";

/**
 * Fails unless the tab shows the page at `wanted`.
 * @param {Tab} tab
 * @param {Survey} seen
 * @param {string} wanted
 * @param {{signInIsMeant?: boolean}} [flow]
 */
export async function requireArrival(tab, seen, wanted, { signInIsMeant = false } = {}) {
  const { task, driver: { plan }, traffic } = tab;
  const at = tab.page.url();
  const isExpectedError = (task.expectStatus ?? 0) >= 400 && traffic.status === task.expectStatus;
  const showsSignIn = !isExpectedError && (await showsMeantSignIn(tab, seen, wanted, signInIsMeant && placeOf(at) === placeOf(wanted)));
  // A provider's sign-in is on its own site, and is told which application sent the visitor.
  const isProvider = (showsSignIn || isAnonymous(tab)) && (/[?&](client_id|SAMLRequest)=|\/authorize\b/.test(at) || [...new URL(at).searchParams.values()].some((value) => value.includes(new URL(wanted).host)));
  if (isExpected(tab) || isProvider) return;
  refuseOtherSite(tab, wanted);
  if (task.expectUrl !== null) throw new Failure("Redirected", `${wanted} ended at ${placeOf(at)}, and its expectUrl is ${task.expectUrl}.`);
  if (showsSignIn || isExpectedError || isSamePage(wanted, at, { ...plan, permanent: traffic.movedForGood })) return;
  throw new Failure("Redirected", `${wanted} led to ${placeOf(at)}, which is another page. ${howToAllow(tab, placeOf(at).slice(new URL(at).origin.length) || "/")}`);
}

/**
 * @param {Tab} tab
 * @param {string} wanted
 */
export function refuseOtherSite(tab, wanted) {
  const at = tab.page.url();
  if (!/^https?:/.test(at) || isSameSite(tab.driver.plan.target, at) || isExpected(tab)) return;
  throw new Failure("LeftSite", `${wanted} led to another site, ${placeOf(at)}. ${howToAllow(tab, placeOf(at))}`);
}

/**
 * Fails if a flow has been sent to where an application sends those whom it cannot serve.
 * @param {Tab} tab
 * @param {string} step
 */
export function refuseDeadEnd(tab, step) {
  const [at, began, home] = [tab.page.url(), tab.task.url, tab.driver.plan.target].map(segmentsOf);
  // A step may well ask for a page of that name.
  if (!isDeadEnd(at, home) || isDeadEnd(began, home) || !tab.traffic.redirected || isExpected(tab)) return;
  throw new Failure("Redirected", `${step} led to ${placeOf(tab.page.url())}. ${howToAllow(tab, `/${at.join("/")}`)}`);
}

/**
 * Whether the tab shows a sign-in that is meant to show. One that is not fails the page.
 * @param {Tab} tab
 * @param {Survey} seen
 * @param {string} wanted
 * @param {boolean} isMeant
 */
export async function showsMeantSignIn(tab, seen, wanted, isMeant) {
  const { login, name } = tab.session.role;
  const at = tab.page.url();
  const moved = placeOf(at) !== placeOf(wanted);
  if (!isMeant) await refuseExpiredLogin(tab, wanted);
  if (!isSignIn(seen, moved)) return false;
  const isLoginPath = tab.driver.plan.roles.some((role) => role.login && role.login.url !== tab.driver.plan.target && placeOf(role.login.url) === placeOf(wanted));
  if (isMeant || isLoginPath || isSignInAddress(wanted) || (!moved && isSignUpAddress(wanted)) || isAnonymous(tab)) return true;
  if (!login) {
    const visitor = tab.task.discovered ? exclusion(tab) : `say \`as: [anonymous]\`${isSameSite(wanted, at) ? "" : ` and \`expectUrl: ${JSON.stringify(placeOf(at))}\``} to capture what a visitor sees`;
    throw new Failure("LoginRequired", `${wanted} ${moved ? `led to a login at ${placeOf(at)}` : "shows a login in place of the page"}. Add \`logins\`, or ${visitor}.`);
  }
  if (login.successSelector !== null && (await isVisible(tab, login.successSelector))) return false;
  const lookalike = login.successSelector === null && !moved ? " If the page only looks like a login, give the login a successSelector." : "";
  throw new Failure("LoginExpired", `${wanted} showed a login at ${placeOf(at)}: ${name} is not signed in. Check the role's credentials, and how long a session lasts.${lookalike}`);
}

/**
 * Whether the spec names the address that the tab shows. A path alone names a page of the target.
 * @param {Tab} tab
 */
function isExpected({ page, task, driver }) {
  const patterns = [task.expectUrl, ...task.steps.map((step) => (step.action === "expect" || step.action === "wait" ? step.url : null))];
  const fits = (/** @type {string} */ pattern) => [page.url(), placeOf(page.url())].some((form) => matches(pattern, form));
  return patterns.some((pattern) => pattern && fits(pattern) && (/^\w+:\/\//.test(pattern) || isSameSite(driver.plan.target, page.url())));
}

/** Whether the spec says `as: [anonymous]`. @param {Tab} tab */
const isAnonymous = ({ session, task }) => session.role.login === null && task.role !== null;

/** @param {Tab} tab */
function exclusion({ task, driver }) {
  const base = new URL(driver.plan.target).pathname.replace(/\/$/, "");
  return `add \`${JSON.stringify(new URL(task.url).pathname.slice(base.length) || "/")}\` to \`discover.exclude\``;
}

/**
 * @param {Tab} tab
 * @param {string} address
 */
function howToAllow(tab, address) {
  const pattern = JSON.stringify(address);
  if (tab.task.steps.length) return `If that is meant, give the flow the step \`expect: {url: ${pattern}}\`.`;
  return `If that is meant, ${tab.task.discovered ? exclusion(tab) : `give the page \`expectUrl: ${pattern}\``}.`;
}
