// Signs a role in again when its session is spent, as it is after a flow that signs out.

/** @import { Outcome, Viewport } from "../protocol.js" */
/** @import { Session } from "./session.js" */
import { logIn } from "./login.js";

/**
 * The captures of each session that are being tried again, one at a time: a session may be good for one page only. Each
 * says whether signing in has helped so far.
 * @type {WeakMap<Session, Promise<boolean>>}
 */
const retries = new WeakMap();

/** A flow that has taken a step is never run again. @param {Outcome} outcome */
const foundSessionSpent = ({ failure, shots }) => failure?.reason === "LoginExpired" && !shots.length;

/**
 * Says whether it worked. A server may tie a session to the user agent, so the login is made in the window that needs it.
 * @param {Session} session
 * @param {Viewport} viewport
 */
export async function signInAgain(session, viewport) {
  const [{ login }, fresh] = [session.state, session.signedOut()];
  if (!login || (await logIn(fresh, { ...login, viewport })).failure) return false;
  session.adopt(fresh.state);
  return true;
}

/**
 * @param {Session} session
 * @param {Viewport} viewport
 * @param {() => Promise<Outcome>} capture
 */
export async function whileSignedIn(session, viewport, capture) {
  const { state } = session;
  let outcome = await capture();
  if (!foundSessionSpent(outcome) || !state.login) return outcome;

  /** @param {boolean} helps */
  async function retry(helps) {
    if (session.state !== state) outcome = await capture();
    if (!helps || !foundSessionSpent(outcome)) return helps;
    if (!(await signInAgain(session, viewport))) return false;
    outcome = await capture();
    outcome.notes.push(`The session of ${session.role.name} ended during the capture, so it signed in again.`);
    return !foundSessionSpent(outcome);
  }

  const retried = (retries.get(session) ?? Promise.resolve(true)).then(retry);
  retries.set(session, retried.catch(() => false));
  await retried;
  return outcome;
}
