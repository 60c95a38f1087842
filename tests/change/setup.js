// What the tests of pull requests, environments and fixers share.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { changedFile } from "../support/github.js";
import { ONE_VIEWPORT, root } from "../support/sightline.js";
import { site } from "../support/site.js";

export const SERVER = "tests/change/app/server.js";
export const source = readFileSync(join(root, SERVER), "utf8");
export const serverChange = changedFile(SERVER, source);

export const node = (script) => [process.execPath, "-e", script];

export async function environment(more) {
  const { server, close } = await site({});
  const { port } = server.address();
  close();
  return { command: [process.execPath, join(root, SERVER)], port, ...more };
}

export const saving = { name: "save", steps: [{ click: { selector: "text=Save" } }] };
export const quick = (more) => ({ viewports: ONE_VIEWPORT, evidence: [], ...more });
