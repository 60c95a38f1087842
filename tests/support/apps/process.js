// Installs real applications into the developer's cache, and runs them on loopback.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { parseAllDocuments } from "yaml";
import { root, secret, workspace } from "../sightline.js";

export const PASSWORD = "correct-horse-battery";
export const exec = promisify(execFile);

const START_TIMEOUT = 180_000;

/** The folder `name` of the cache, after `install(folder)` has once succeeded in it. */
export async function installed(name, install) {
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "sightline-dev");
  const [folder, mark] = [join(cache, name), join(cache, `${name}.installed`)];
  if (!existsSync(mark)) {
    mkdirSync(cache, { recursive: true });
    await install(folder);
    writeFileSync(mark, "");
  }
  return folder;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a server and waits until it answers. Resolves to `{ url, stop }`. */
export async function serve(port, program, args, options) {
  const log = workspace().path("server.log");
  const output = openSync(log, "w");
  const child = spawn(program, args, { ...options, stdio: ["ignore", output, output] });
  // A script that forgets to stop it still ends.
  child.unref();
  const [url, stop] = [`http://127.0.0.1:${port}`, () => child.kill("SIGKILL")];
  process.on("exit", stop);
  for (const deadline = Date.now() + START_TIMEOUT; !(await fetch(url).catch(() => undefined)); await sleep(100)) {
    if (child.exitCode !== null || Date.now() > deadline) throw new Error(`${program} did not start:\n${readFileSync(log, "utf8").slice(-2000)}`);
  }
  return { url, stop };
}

/** The review in examples/NAME.yaml, pointed at `url`, and the Secret that it asks for. */
export function example(name, url) {
  const [review] = parseAllDocuments(readFileSync(join(root, `examples/${name}.yaml`), "utf8")).map((one) => one.toJS());
  Object.assign(review.spec.capture.target, { url });
  return [review, secret(`${name}-login`, { password: PASSWORD })];
}
