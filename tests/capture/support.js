// Runs a capture and reads its pictures.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { ONE_VIEWPORT, capture, workspace } from "../support/sightline.js";

/** Captures `url` at 800x600, with no evidence and no other host, unless `spec` says otherwise. */
export async function take(url, spec, { beside = [], args, env, space = workspace() } = {}) {
  const whole = { viewports: ONE_VIEWPORT, evidence: [], ...spec, target: { url, allowedHosts: [], ...spec.target } };
  const result = await space.run([capture(whole), ...beside], args, { env });
  assert.ok(result.manifest, result.stderr);
  const { shots, failures, error } = result.manifest;
  const shot = (id) => shots.find((one) => one.id === id || one.id === `${id}--small`) ?? assert.fail(`no shot ${id}: ${JSON.stringify([error, failures])}`);
  const failure = (page) => failures.find((one) => one.page === page) ?? assert.fail(`${page} did not fail: ${JSON.stringify(error)}`);
  const bytes = (id) => readFileSync(join(result.out, shot(id).file));
  return { ...result, space, shot, failure, bytes, picture: (id) => picture(bytes(id)) };
}

function picture(bytes) {
  const { width, height, data } = PNG.sync.read(bytes);
  const at = (x, y) => data.toString("hex", (y * width + x) * 4, (y * width + x) * 4 + 3);
  /** How many pixels of the column at `x` have this colour. */
  const rows = (colour, x = 400) => Array.from({ length: height }, (_, y) => at(x, y)).filter((one) => one === colour).length;
  return { width, height, data, at, rows };
}

export const [RED, GREEN, BLUE, MASK] = ["ff0000", "00ff00", "0000ff", "ff00ff"];

/** A page with no margins and nothing of its own. */
export const bare = (body) => `<!doctype html><meta charset="utf-8"><title>Test</title><style>body { margin: 0 }</style><body>${body}`;
export const block = (colour, height, more = "") => `<div style="background: #${colour}; height: ${height}" ${more}></div>`;
export const pagesOf = (routes, options = {}) => Object.keys(routes).map((path) => ({ name: path.slice(1), path, ...options[path.slice(1)] }));
export const fromSecret = (key) => ({ secretKeyRef: { name: "login", key } });

export const reply = (type, body, delay = 0) => (_, response) => setTimeout(() => response.writeHead(200, { "content-type": type }).end(body), delay);
export const json = (value, delay) => reply("application/json", JSON.stringify(value), delay);
export const redirect = (location, headers) => (_, response) => response.writeHead(302, { location, ...headers }).end();

/** Everything that a run wrote or printed, but for its input. */
export function everythingFrom({ space, stdout, stderr }) {
  const files = readdirSync(space.dir, { recursive: true, withFileTypes: true }).filter((one) => one.isFile() && one.name !== "input.yaml");
  return [stdout, stderr, ...files.map((one) => readFileSync(join(one.parentPath, one.name), "utf8"))].join("\n");
}
