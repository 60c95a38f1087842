// What the tests of pull requests, environments and fixers share.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { changedFile } from "../support/github.js";
import { ONE_VIEWPORT, root, secret } from "../support/sightline.js";
import { freePort } from "../support/apps/process.js";

export const SERVER = "tests/pull-request/app/server.js";
export const source = readFileSync(join(root, SERVER), "utf8");
export const serverChange = changedFile(SERVER, source);

export const token = secret("github", { token: "ghp_stand-in\n" });

const AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"];
export const git = (space, ...args) => execFileSync("git", [...AUTHOR, ...args], { cwd: space.dir, encoding: "utf8", stdio: "pipe" }).trim();

/** Commits the application with `faults` in the workspace, and returns the commit's id. */
export function commit(space, faults) {
  const files = { "faults.txt": faults, "tests/package.json": `{"type": "module"}` };
  for (const name of [SERVER, "tests/support/site.js"]) files[name] = readFileSync(join(root, name));
  for (const [name, content] of Object.entries(files)) space.write(name, content);
  git(space, "init");
  git(space, "add", ...Object.keys(files));
  git(space, "commit", "--allow-empty", "--message", "Change the shop");
  return git(space, "rev-parse", "HEAD");
}

export const node = (script) => [process.execPath, "-e", script];

export async function environment(more) {
  const port = await freePort();
  return { command: [process.execPath, join(root, SERVER)], port, ...more };
}

export const saving = { name: "save", steps: [{ click: { selector: "text=Save" } }] };
export const quick = (more) => ({ viewports: ONE_VIEWPORT, evidence: [], ...more });
