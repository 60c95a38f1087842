// Reaches pods and Services from this machine.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { eventually } from "./cluster.js";
import { RELEASE, SYSTEM } from "./release.js";

const running = new Set();
process.on("exit", () => running.forEach((child) => child.kill()));

/** Resolves to the origin at which this kubectl command listens, until the test file ends. */
function listen(args) {
  const child = spawn("kubectl", [...args, "--address", "127.0.0.1"]);
  running.add(child);
  let complaint = "";
  child.stderr.on("data", (text) => (complaint += text));
  return new Promise((done, failed) => {
    child.on("error", failed).on("close", () => failed(new Error(`kubectl ${args.join(" ")}: ${complaint}`)));
    createInterface(child.stdout).once("line", (line) => {
      for (const handle of [child, child.stdin, child.stdout, child.stderr]) handle.unref();
      done(`http://${line.match(/127\.0\.0\.1:\d+/)[0]}`);
    });
  });
}

/** The local origin for `target`, such as service/shop. */
export const forward = (namespace, target, port) => listen(["port-forward", "--namespace", namespace, target, `:${port}`]);

/** The local origin of the API server, for more requests than kubectl could be started for. */
export const proxy = () => listen(["proxy", "--port", "0"]);

let operator;

/** The local origin of the operator's Service. A forward is bound to one pod, so a new pod gets a new one. */
export function operatorOrigin() {
  return eventually("the operator to answer", async () => {
    try {
      const origin = await (operator ??= forward(SYSTEM, `service/${RELEASE}`, 8080));
      await (await fetch(`${origin}/healthz`, { signal: AbortSignal.timeout(10_000) })).arrayBuffer();
      return origin;
    } catch (error) {
      operator = undefined;
      throw error;
    }
  });
}

/** `fetch` for a path on the operator or for a link in a status. */
export async function fetchOperator(link, init) {
  const origin = await operatorOrigin();
  const { pathname, search } = new URL(link, origin);
  return fetch(origin + pathname + search, init);
}

export function artifact(resource, name) {
  const found = resource.status.artifacts?.find((one) => one.name === name);
  assert.ok(found, `no artifact named ${name} in ${JSON.stringify(resource.status, null, 2)}`);
  return found;
}

/** The bytes of the artifact `name` in the resource's status, checked against its digest and size. */
export async function download(resource, name) {
  const { url, digest, size } = artifact(resource, name);
  const response = await fetchOperator(url);
  assert.equal(response.status, 200, url);
  const bytes = Buffer.from(await response.arrayBuffer());
  assert.deepEqual([`sha256:${createHash("sha256").update(bytes).digest("hex")}`, bytes.length], [digest, size]);
  return bytes;
}

export const downloadJson = async (resource, name) => JSON.parse(await download(resource, name));
