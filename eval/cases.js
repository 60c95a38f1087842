// A case is a folder with two files. `case.sh VERSION PORT` installs a real project and serves it on loopback (see
// lib/common.sh), and case.json says what to capture. Each case is captured once, and its snapshots are kept.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";

import { freePort, serve } from "../tests/support/apps/process.js";
import { capture, root, sightline, workspace } from "../tests/support/sightline.js";
import { readJson } from "./snapshot.js";

const EVAL = join(root, "eval");
export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "sightline-dev/eval");

/**
 * @typedef {object} Recipe What the runner reads in case.json.
 * @property {string} [version] The release of an application that is captured once.
 * @property {string} [buggy] The release that has a bug.
 * @property {string} [fixed] The release that mends it.
 * @property {{ target?: object }} capture The spec of a VisualCapture. The runner adds `target.url`.
 * @property {string[]} [brokenRequests] Those that really fail. `quiet` ignores them, or no page would become a baseline.
 * @property {object[]} [resources] The Secrets and ConfigMaps that the capture refers to.
 * @property {() => Promise<{ url: string, stop: () => unknown }>} [start] In place of case.sh, for a case made in code.
 */

/**
 * @template [Labels={}]
 * @typedef {Recipe & Labels & { name: string, folder: string, snapshots: string }} Case
 * `snapshots` gets a folder for each of `version`, `buggy` and `fixed` that the case has, and `store`, which holds the
 * same snapshots as VisualCaptures of those names.
 */

const RELEASES = /** @type {const} */ (["version", "fixed", "buggy"]);

/**
 * The cases in a folder. Those outside the project keep their snapshots beside them, in `.snapshots`.
 * @param {string} folder
 * @param {string[]} [filters] Only the cases whose name contains one of these.
 * @returns {Case<any>[]}
 */
export function casesIn(folder, filters = []) {
  folder = resolve(folder);
  const snapshots = dirname(folder) === EVAL ? join(CACHE, basename(folder)) : join(folder, ".snapshots");
  const names = readdirSync(folder).filter((name) => existsSync(join(folder, name, "case.json")));
  const unknown = filters.find((filter) => !names.some((name) => name.includes(filter)));
  if (unknown) throw new Error(`No case in ${folder} has "${unknown}" in its name.`);
  return names
    .filter((name) => !filters.length || filters.some((filter) => name.includes(filter)))
    .map((name) => ({
      ...readJson(folder, name, "case.json"),
      name,
      folder: join(folder, name),
      snapshots: join(snapshots, name),
    }));
}

/**
 * Captures a case unless its snapshots are there. They appear whole or not at all, since other runs may be reading.
 * @param {Case} one
 * @param {{ recapture?: boolean }} [options]
 */
export async function ensureCaptured(one, { recapture = false } = {}) {
  if (!recapture && existsSync(one.snapshots)) return;
  console.error(`Capturing ${one.name}`);
  mkdirSync(dirname(one.snapshots), { recursive: true });
  const draft = mkdtempSync(join(dirname(one.snapshots), `.${one.name}-`));
  try {
    // One port for all releases, so that their addresses are the same.
    const port = await freePort();
    for (const release of RELEASES.filter((key) => one[key])) await captureRelease(one, release, port, join(draft, "new"));
    if (existsSync(one.snapshots)) renameSync(one.snapshots, join(draft, "old"));
    renameSync(join(draft, "new"), one.snapshots);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/**
 * Resolves to `{ url, stop }`.
 * @param {Case} one
 * @param {(typeof RELEASES)[number]} release
 * @param {number} port
 */
export function startRelease(one, release, port) {
  const env = { ...process.env, EVAL_LIB: join(EVAL, "lib"), INSTALLS: join(CACHE, "installs"), SITE: workspace().dir };
  const script = () => serve(port, "bash", [join(one.folder, "case.sh"), one[release], String(port)], { env });
  return (one.start ?? script)();
}

/**
 * @param {Case} one
 * @param {(typeof RELEASES)[number]} release
 * @param {number} port
 * @param {string} folder
 */
async function captureRelease(one, release, port, folder) {
  const server = await startRelease(one, release, port);
  try {
    const spec = { ...one.capture, target: { allowedHosts: [], ...one.capture.target, url: server.url } };
    const input = [capture(spec, release), ...(one.resources ?? [])].map((part) => JSON.stringify(part)).join("\n---\n");
    const args = ["run", "-", "--out", join(folder, release), "--store", join(folder, "store")];
    const { code, stderr } = await sightline(args, { input, env: process.env });
    if (code !== 0) throw new Error(`The capture of ${one.name} ${one[release]} failed:\n${stderr}`);
  } finally {
    server.stop();
  }
}
