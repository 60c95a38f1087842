// A team's project outside the checkout, which has installed the package from its archives.
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { exec } from "../support/apps/process.js";
import { binary, root, workspace } from "../support/sightline.js";

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** `from` is the folder with its tests. With `program: false` it has the package alone, as an image may. */
export async function project(from, { program = true, folder } = {}) {
  const [space, built] = [workspace(), workspace()];
  const dir = folder ?? space.dir;
  mkdirSync(built.path("program"));
  if (program) await exec("strip", ["-o", built.path("program/sightline"), binary]);
  await exec("node", [join(root, "npm/pack.js"), built.path("packed"), ...(program ? [`${process.platform}-${process.arch}=${built.path("program")}`] : [])]);
  cpSync(join(root, from), dir, { recursive: true });
  const packages = [...readdirSync(built.path("packed")).map((name) => built.path("packed", name)), `@playwright/test@${manifest.devDependencies["@playwright/test"]}`];
  await exec("npm", ["install", "--prefix", dir, "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", ...packages]);
  const browser = process.env.SIGHTLINE_BROWSER ?? (await exec("sh", ["-c", "command -v chromium-headless-shell || command -v chromium || true"])).stdout.trim();

  /** `npx` with these arguments. Resolves to `{ code, stdout, stderr }`. */
  async function npx(args, env) {
    const options = { cwd: dir, env: { ...process.env, NODE_TEST_CONTEXT: undefined, SIGHTLINE_DRIVER_DIR: undefined, NO_COLOR: "1", CHROMIUM: browser, ...env } };
    const { code = 0, stdout, stderr } = await exec("npx", ["--no-install", ...args], options).catch((error) => error);
    return { code, stdout, stderr };
  }

  /** `npx sightline run` on these resources. The result also has `manifest` and `run`. */
  async function run(resources, args = [], env = {}) {
    space.write("input.yaml", [resources].flat().map((one) => stringify(one, { version: "1.1" })).join("---\n"));
    const result = await npx(["sightline", "run", "input.yaml", "--out", "out", ...args], env);
    const written = (name) => (existsSync(space.path("out", name)) ? space.json("out", name) : undefined);
    return { ...result, manifest: written("manifest.json"), run: written("run.json") };
  }
  return { ...space, npx, run };
}
