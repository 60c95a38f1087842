// Runs programs against the development cluster, and never against the one in the user's own kubeconfig.
import { execFileSync, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "../../tests/support/sightline.js";

/** The bound on every wait. It is only reached when a test is about to fail. */
export const PATIENCE = 240_000;

const probe = `eval "$(scripts/cluster env)" && printf '%s\\n%s' "$KUBECONFIG" "$PATH"`;
[process.env.KUBECONFIG, process.env.PATH] = execFileSync("bash", ["-c", probe], { cwd: root, encoding: "utf8" }).split("\n");

/** Resolves to `{ code, stdout, stderr }`, whatever the exit code. */
export function attempt(program, args, { input } = {}) {
  const child = spawn(program, args, { cwd: root, timeout: 2 * PATIENCE });
  child.stdin.on("error", () => {}).end(input);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  return new Promise((done, failed) => child.on("error", failed).on("close", (code) => done({ code, ...output })));
}

/** Resolves to stdout, or rejects with stderr. */
export async function run(program, args, options) {
  const { code, stdout, stderr } = await attempt(program, args, options);
  if (code !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${code}:\n${stderr || stdout}`);
  return stdout;
}

export const kubectl = (args, options) => run("kubectl", args, options);
export const helm = (args, options) => run("helm", args, options);

/** Calls `check` until it gives something truthy without throwing, and resolves to that. */
export async function eventually(what, check) {
  const deadline = Date.now() + PATIENCE;
  let cause;
  while (Date.now() < deadline) {
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await sleep(1000);
  }
  throw new Error(`timed out waiting for ${what}`, { cause });
}
