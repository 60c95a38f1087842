// Tells, by what a role's own login looked like, that its session has ended.

/** @import { Tab } from "./tab.js" */
import { Failure } from "../failure.js";
import { matches } from "../network/patterns.js";
import { placeOf } from "../proof/address.js";
import { isVisible } from "../shots/find.js";

/**
 * The form at which a role signed in.
 * @typedef {object} Form
 * @property {string} address
 * @property {string} field The first field that was filled.
 * @property {boolean} dedicated Whether the address serves for nothing else. A single-page application's often does.
 */

/**
 * Fails if the tab shows its role's login in place of `wanted`.
 * @param {Tab} tab
 * @param {string} wanted
 */
export async function refuseExpiredLogin(tab, wanted) {
  const { login, name } = tab.session.role;
  if (!login) return;
  const at = tab.page.url();
  const moved = placeOf(at) !== placeOf(wanted);
  const showsPassword = () => isVisible(tab, "input[type=password]:not([autocomplete=new-password])");
  const asksPassword = async () => moved && (await showsPassword());
  const { form } = tab.session.state;
  const signedOut = async () => login.successSelector === null || !(await isVisible(tab, login.successSelector));
  async function expired() {
    if (tab.traffic.status === 401 && tab.task.expectStatus !== 401) return true;
    if (login?.loggedOutUrl && matches(login.loggedOutUrl, at)) return !matches(login.loggedOutUrl, wanted);
    if (form && placeOf(at) === form.address) return form.dedicated ? moved : isVisible(tab, form.field);
    // An account's page asks for the present password too, beside a new one.
    if (form && (await isVisible(tab, form.field)) && (await showsPassword())) return !(await isVisible(tab, "input[autocomplete=new-password]")) && signedOut();
    return (!form || login?.successSelector) && (await asksPassword()) && signedOut();
  }
  if (await expired()) {
    const lookalike = login.successSelector === null && !moved ? " If the page only looks like the login, give the login a successSelector." : "";
    throw new Failure("LoginExpired", `${wanted} showed the login at ${placeOf(at)}: ${name} is not signed in. Check how long a session lasts, and that no page or flow signs out.${lookalike}`);
  }
}
