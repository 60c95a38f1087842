// Tells the credentials among what a page keeps from its preferences and its ids.

/**
 * Whether a cookie or a stored value could be a credential.
 * @param {string} value
 */
export const isToken = (value) => /^[-\w.+/=%:|~]{16,}$/.test(value) && /\d/.test(value);

export const CREDENTIAL = /token|auth|jwt|sess|oidc|secret|bearer|(^|[._-])(sid|access|refresh)$/i;

/** A field of stored JSON, which may itself be a string in other JSON. */
const FIELD = /"([\w.-]{1,80})\\*":\s*\\*"([^"\\]+)/g;

/** What an application also puts into its addresses and onto its pages. */
const PUBLIC_NAME = /ids?$|hash|sha$|version|slug|url|path/i;
const PUBLIC_VALUE = /^\d{4}-\d\d-\d\d|^\/|:\/\/|^[\da-f]{8}(-[\da-f]{4}){3}-/i;

/** Words seldom go from a letter to a digit or a capital this often. */
const isRandom = (/** @type {string} */ value) => (value.match(/\d[a-zA-Z]|[a-z][A-Z\d]/g) ?? []).length >= 4;

/** @param {[string, string][]} stored The entries of a page's storage. */
export function credentialsIn(stored) {
  const entries = stored.filter(([key]) => key !== "__sightline");
  const whole = entries.flatMap(([key, value]) => (CREDENTIAL.test(key) ? value.split('"').map((part) => [key, part]) : [[key, value]]));
  const fields = entries.flatMap(([, value]) => [...value.matchAll(FIELD)].map(([, name, part]) => [name, part]));
  const isSecret = (/** @type {string[]} */ [name, value]) =>
    isToken(value) && (CREDENTIAL.test(name) || (isRandom(value) && !PUBLIC_NAME.test(name) && !PUBLIC_VALUE.test(value)));
  return [...whole, ...fields].filter(isSecret).map(([, value]) => value);
}
