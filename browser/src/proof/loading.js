// The second proof: the page is not still waiting for its own code or content.

/** @import { Pending } from "../protocol.js" */
/** @import { Tab } from "../session/tab.js" */
/** @import { Survey } from "./types.js" */
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, seconds } from "../failure.js";
import { isExcused, isOwn } from "../network/patterns.js";
import { isNavigation } from "../shots/find.js";
import { settle } from "../shots/settle.js";
import { fillOf, survey } from "./content.js";

/** How long each further wait for the page is, between two looks at it. */
const ROUND = 1000;

/**
 * Gives a page that is still waiting the task's `timeout` to finish, and fails if it does not.
 * @param {Tab} tab
 * @param {Pending[]} pending What settling left.
 * @param {(seen: Survey) => Promise<void>} [verify] Fails if this is not the page, and so not worth the wait.
 */
export async function awaitContent(tab, pending, verify) {
  const deadline = Date.now() + tab.task.timeout;
  for (let waited = false; ; ) {
    const seen = await survey(tab).catch((error) => (isNavigation(error) && Date.now() < deadline ? undefined : Promise.reject(error)));
    const awaited = seen ? whatIsAwaited(tab, seen, pending) : "its next document";
    if (seen && !awaited && !waited) return (await verify?.(seen), { pending, seen });
    if (awaited && Date.now() >= deadline) {
      if (seen) await verify?.(seen);
      throw new Failure("StillLoading", `after ${seconds(tab.task.timeout)} more than it takes to settle, the page was still waiting for ${awaited}. If it is only slow, raise its \`timeout\`.`);
    }
    if (awaited && seen) await tab.releaseTimers().catch((error) => isNavigation(error) || Promise.reject(error));
    if (awaited) await sleep(100);
    // What has only just come is given the full time to settle.
    pending = await settle(tab, awaited ? { limit: ROUND } : {});
    waited = Boolean(awaited);
  }
}

/**
 * What the page is waiting for, in words, if it is.
 * @param {Tab} tab
 * @param {Survey} seen
 * @param {Pending[]} pending
 */
function whatIsAwaited({ task, traffic, errors, stubs, driver: { plan } }, { content, dialog, alive }, pending) {
  const fill = fillOf({ content, dialog }, pending);
  const spinner = pending.find(({ kind }) => kind === "spinner");
  const hasGap = spinner !== undefined || content.vacancy !== null;
  const request = traffic.unanswered(pending).find(({ url, type, byStep, polls, state }) => {
    if (isExcused(plan, url) || !/^(document|script|stylesheet|fetch|xhr)$/.test(type)) return false;
    if (fill === "empty") return true;
    if (!isOwn(plan, url)) return false;
    if (type !== "fetch" && type !== "xhr") return true;
    // A name alone does not make a long poll of what a page with no content is waiting for.
    if (polls) return fill === "sparse" && (hasGap || content.words === 0);
    return byStep || state === "sized" || fill === "sparse" || hasGap;
  });
  if (request) {
    const { origin, pathname } = new URL(request.url);
    return `${request.method} ${origin}${pathname}. If that is a long poll, add \`${JSON.stringify(pathname)}\` to \`ignoreRequests\``;
  }
  // A page that has already failed is judged as it is. With no timer and no connection, nothing more can come.
  if (errors.broken || stubs.simulated.has("waiting") || (traffic.status ?? 0) >= 400 || !(alive || traffic.live)) return undefined;
  if (spinner && fill !== "full") return `${spinner.detail} to go away. If that is meant to stay, give the page \`mask: [${JSON.stringify(spinner.detail)}]\``;
  if (fill !== "empty") return undefined;
  if (content.vacancy) return `content in ${content.vacancy}. If that is meant to be empty, give the page \`mask: [${JSON.stringify(content.vacancy)}]\``;
  return task.waitFor ? undefined : "any content. If it is meant to be empty, give it `waitFor: html`";
}
