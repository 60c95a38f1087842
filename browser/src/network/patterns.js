// The patterns that users write for addresses and hosts.

/** @import { Plan } from "../protocol.js" */
import { getDomain } from "tldts";

/** @param {string} text */
export const escapeRegExp = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/**
 * `**` matches anything and `*` anything but a slash. A pattern may leave out the origin, and the query.
 * @param {string} pattern
 * @param {string} address
 */
export function matches(pattern, address) {
  const source = pattern.split("**").map((part) => part.split("*").map(escapeRegExp).join("[^/]*")).join(".*");
  const forms = [address, address.replace(/\?[^#]*/, ""), address.replace(/[?#].*/, "")];
  const expression = new RegExp(`^${pattern.startsWith("/") ? "\\w+://[^/]+" : ""}${source}$`);
  return forms.some((form) => expression.test(form));
}

/** @param {URL} url */
export const portOf = (url) => url.port || (/^(https|wss):/.test(url.protocol) ? "443" : "80");

/**
 * Whether `allowedHosts` keeps the browser from asking for `address`.
 * @param {Plan} plan
 * @param {string} address
 */
export function isBlocked({ allowedHosts, target }, address) {
  if (!allowedHosts || !/^(http|ws)s?:/.test(address)) return false;
  const [url, home] = [new URL(address), new URL(target)];
  // A target on the standard port may move from http to https.
  const own = home.port ? [home.host] : [`${home.hostname}:80`, `${home.hostname}:443`];
  return !isAmong([...own, ...allowedHosts], url);
}

/**
 * @param {string[]} hosts
 * @param {URL} url
 */
export function isAmong(hosts, url) {
  const names = [url.hostname, `${url.hostname}:${portOf(url)}`];
  return hosts.some((host) => names.some((name) => matches(host.toLowerCase(), name)));
}

/**
 * Whether `address` is the application's own: of the target's site, on any port or subdomain, or in `ownHosts`.
 * @param {Plan} plan
 * @param {string} address
 */
export function isOwn({ target, ownHosts }, address) {
  if (!/^(http|ws)s?:/.test(address)) return false;
  const [url, { hostname: home }] = [new URL(address), new URL(target)];
  const site = getDomain(home, { allowPrivateDomains: true }) ?? home;
  // No third party has a name that only a cluster can resolve.
  const isInCluster = /^(?!localhost$)[\w-]+$|\.svc(\.cluster\.local)?$/.test(url.hostname);
  return url.hostname === site || url.hostname.endsWith(`.${site}`) || isInCluster || isAmong(ownHosts, url);
}

/**
 * Whether the failure of a request for `address` is no finding.
 * @param {Plan} plan
 * @param {string} address
 */
export function isExcused(plan, address) {
  return isBlocked(plan, address) || plan.ignoreRequests.some((pattern) => matches(pattern, address));
}
