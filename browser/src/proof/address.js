// Whether the address at which a browser ended is the one that it was sent to.

/** Where applications send visitors whom they cannot serve. */
const DEAD_END = /^(errors?|not-?found|forbidden|unauthori[sz]ed|(access-?)?denied|maintenance|offline|unavailable)$/;
/** The same, but only as a whole path: further down, these name records and chapters. */
const DEAD_END_ALONE = /^([45]\d\d|install|setup)$/;

/** Names that stand for one of their siblings. */
const ALIAS = /^(latest|stable|current|me)$/;

/**
 * An address without its query, and with its fragment only if that is a route.
 * @param {string} url
 */
export function placeOf(url) {
  const { origin, pathname, hash } = new URL(url);
  return origin + pathname.replace(/\/$/, "") + (/^#!?\/./.test(hash) ? hash.split("?")[0] : "");
}

/**
 * Whether going from one to the other stays on a site. It may move to https, and gain or lose `www`.
 * @param {string} from
 * @param {string} to
 */
export function isSameSite(from, to) {
  const [before, after] = [new URL(from), new URL(to)];
  const [old, now] = [before, after].map(({ hostname }) => hostname.replace(/^www\./, ""));
  const secured = before.protocol === "http:" && after.protocol === "https:";
  return old === now && (secured || (before.protocol === after.protocol && before.port === after.port));
}

/**
 * The parts of a path and of a fragment's route, without what only a server cares for.
 * @param {string} url
 */
export function segmentsOf(url) {
  const path = placeOf(url).slice(new URL(url).origin.length);
  const parts = new URLSearchParams(`path=${path.replaceAll("&", "%26")}`).get("path")?.toLowerCase().split(/[/#!]+/) ?? [];
  return parts.map((part) => part.replace(/;.*|\.(html?|php|aspx?|jsp)$/, "")).filter((part) => !/^(index|home|default|)$/.test(part));
}

/**
 * @param {string[]} path
 * @param {string[]} home The target's own path.
 */
export const isDeadEnd = (path, home) => path.some((part, at) => DEAD_END.test(part) || (at === home.length && DEAD_END_ALONE.test(part)));

/**
 * Whether `reached` is evidently the page `asked` for, on the same site: it keeps the page's name, the server says that
 * the page has moved there for good, or it is where the site's front door leads.
 * @param {string} asked
 * @param {string} reached
 * @param {{target: string, locale: string, permanent: boolean}} circumstances
 */
export function isSamePage(asked, reached, { target, locale, permanent }) {
  const isLanguage = (/** @type {string} */ part) => part.split("-")[0] === locale.toLowerCase().split("-")[0] && part.length <= 5;
  const [from, to, home] = [asked, reached, target].map((url) => segmentsOf(url).filter((part) => !isLanguage(part)));
  const startsWith = (/** @type {string[]} */ path, /** @type {string[]} */ start) => start.every((part, at) => path[at] === part);
  if (isDeadEnd(to, home) && !isDeadEnd(from, home)) return false;
  if (ALIAS.test(from.at(-1) ?? "") && to.length >= from.length && from.length > 1 && startsWith(to, from.slice(0, -1))) return true;
  if (startsWith(home, from) && startsWith(to, from)) return true;
  const wordsOf = (/** @type {string} */ text) => text.split(/[^\p{L}\p{N}]+/u);
  const keepsName = wordsOf(from.at(-1) ?? "").every((word) => to.flatMap(wordsOf).includes(word));
  // A server that has lost a page often sends its visitors up to a list, or to the front page.
  return keepsName || (permanent && !startsWith(from, to) && !DEAD_END_ALONE.test(to.at(-1) ?? ""));
}
