// The patterns that users write for addresses and hosts.

/** @import { Plan } from "../protocol.js" */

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
  const names = [url.hostname, `${url.hostname}:${portOf(url)}`];
  return ![...own, ...allowedHosts].some((host) => names.some((name) => matches(host.toLowerCase(), name)));
}

/**
 * Whether the failure of a request for `address` is no finding.
 * @param {Plan} plan
 * @param {string} address
 */
export function isExcused(plan, address) {
  return isBlocked(plan, address) || plan.ignoreRequests.some((pattern) => matches(pattern, address));
}
