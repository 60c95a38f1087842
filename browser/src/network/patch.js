// Replaces values in a reply's JSON.

/**
 * @param {string} text
 * @param {Record<string, unknown>} values By JSON Pointer.
 */
export function patched(text, values) {
  // Parsing would round a long id, so those cross as marked text.
  const mark = `${crypto.randomUUID()}:`;
  const body = JSON.parse(text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) => (/^-?\d{16,}$/.test(token) ? `"${mark}${token}"` : token)));
  for (const [pointer, value] of Object.entries(values)) {
    const keys = pointer.split("/").slice(1).map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (!put(body, keys, value)) throw new Error(`it has nothing at ${pointer}`);
  }
  return JSON.stringify(body).replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
}

/**
 * Replaces what is at `keys`, and says whether anything was.
 * @param {unknown} holder
 * @param {string[]} keys
 * @param {unknown} value
 * @returns {boolean}
 */
function put(holder, [key, ...rest], value) {
  if (typeof holder !== "object" || holder === null) return false;
  const present = Object.keys(holder).filter((one) => key === "*" || one === key);
  return present.map((one) => (rest.length ? put(Reflect.get(holder, one), rest, value) : Reflect.set(holder, one, structuredClone(value)))).includes(true);
}
