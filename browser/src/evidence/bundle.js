// Turns the modules in page/ into one script. The browser evaluates it directly, which no Content-Security-Policy forbids.

import { readdirSync, readFileSync } from "node:fs";

/** @typedef {typeof import('./page/api.js').api} Api */

const folder = new URL("page/", import.meta.url);

const modules = readdirSync(folder).map((name) =>
  readFileSync(new URL(name, folder), "utf8")
    .replace(/^import .*$/gm, "")
    .replace(/^export /gm, ""),
);

/** The modules share one scope here, so their top-level names must differ. */
export const pageScript = `(() => {
  if (Symbol.for('sightline') in globalThis) return;
  ${modules.join("\n")}
  Object.defineProperty(globalThis, Symbol.for('sightline'), { value: api });
  watchPage();
})();`;

/**
 * Calls a function of page/api.js. The reply travels as JSON text, many times faster than Playwright's own encoding.
 * @template {keyof Api} Name
 * @param {import('playwright-core').Frame} frame
 * @param {Name} name
 * @param {unknown[]} args
 * @returns {Promise<Awaited<ReturnType<Api[Name]>>>}
 */
export async function ask(frame, name, ...args) {
  const reply = await frame.evaluate(
    async ({ name, args }) =>
      JSON.stringify((await Reflect.get(globalThis, Symbol.for("sightline"))[name](...args)) ?? null),
    { name: String(name), args },
  );
  return JSON.parse(reply);
}
