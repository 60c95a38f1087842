// Runs the built binary as a user would, in a folder of its own.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";

export const root = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
export const binary = resolve(process.env.SIGHTLINE ?? join(root, "target/debug/sightline"));

/** One viewport, for tests that do not need three. */
export const ONE_VIEWPORT = [{ name: "small", width: 800, height: 600 }];

/** Resolves to `{ code, stdout, stderr }`. The promise has the process as `child`. */
export function sightline(args, { cwd, env, input } = {}) {
  const environment = { ...process.env, SIGHTLINE_DRIVER_DIR: join(root, "browser"), NO_COLOR: "1", ...env };
  const child = spawn(binary, args, { cwd, env: environment });
  child.stdin.on("error", () => {}).end(input);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  const ended = new Promise((done, failed) => child.on("error", failed).on("close", (code) => done({ code, ...output })));
  return Object.assign(ended, { child });
}

export function resource(kind, spec, name = "test") {
  return { apiVersion: "sightline.dev/v1alpha1", kind, metadata: { name }, spec };
}

/** TEST_BROWSER names the browser of every capture that names none. */
const inBrowser = (spec) => (process.env.TEST_BROWSER ? { browser: process.env.TEST_BROWSER, ...spec } : spec);

export const review = (spec, name) => resource("AcceptanceReview", spec.capture ? { ...spec, capture: inBrowser(spec.capture) } : spec, name);
export const capture = (spec, name) => resource("VisualCapture", inBrowser(spec), name);
export const secret = (name, stringData) => ({ apiVersion: "v1", kind: "Secret", metadata: { name }, stringData });
export const configMap = (name, data) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name }, data });

/** A user's working folder, with its own store. It is removed when the process ends, unless KEEP is set. */
export function workspace() {
  const dir = mkdtempSync(join(tmpdir(), "sightline-test-"));
  if (!process.env.KEEP) process.on("exit", () => rmSync(dir, { recursive: true, force: true }));
  process.setMaxListeners(0);
  const path = (...names) => join(dir, ...names);
  const text = (...names) => readFileSync(path(...names), "utf8");
  const json = (...names) => JSON.parse(text(...names));
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
    return path(name);
  };
  const cli = (args, options) => sightline(args, { cwd: dir, ...options });

  /** `sightline run` on these resources. The result also has the folder `out`, and its `manifest` and `run`. */
  async function run(resources, args = [], options = {}) {
    write("input.yaml", [resources].flat().map((one) => stringify(one, { version: "1.1" })).join("---\n"));
    const result = await cli(["run", "input.yaml", "--out", "out", ...args], options);
    const optional = (name) => {
      try {
        return json("out", name);
      } catch {
        return undefined;
      }
    };
    return { ...result, out: path("out"), manifest: optional("manifest.json"), run: optional("run.json") };
  }

  return { dir, path, text, json, write, cli, run };
}
