// Makes the npm packages' archives: `sightline`, and one with the program for each platform that is given.
//
//   node npm/pack.js OUT [PLATFORM=FOLDER...]
//
// A platform is named as Node.js does, such as linux-x64. Its folder holds `sightline`, and any notices.

import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const [out, ...given] = process.argv.slice(2);
const platforms = given.map((pair) => /^(\w+)-(\w+)=(.+)$/.exec(pair)?.slice(1) ?? []);
if (!out || platforms.some((parts) => !parts.length)) throw new Error("usage: node npm/pack.js OUT [PLATFORM=FOLDER...]");

const version = /^version = "(.+)"$/m.exec(readFileSync(join(root, "Cargo.toml"), "utf8"))?.[1];
const { dependencies, engines, license } = JSON.parse(readFileSync(join(root, "browser/package.json"), "utf8"));

/**
 * @param {object} manifest
 * @param {Record<string, string>} files Where each comes from.
 */
function pack(manifest, files) {
  const folder = mkdtempSync(join(tmpdir(), "sightline-package-"));
  try {
    for (const [name, from] of Object.entries({ LICENSE: "LICENSE", NOTICE: "NOTICE", ...files })) cpSync(resolve(root, from), join(folder, name), { recursive: true, dereference: true });
    if ("sightline" in files) chmodSync(join(folder, "sightline"), 0o755);
    writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...manifest, version, license }, null, 2)}\n`);
    execFileSync("npm", ["pack", "--silent", "--pack-destination", resolve(out)], { cwd: folder, stdio: "inherit" });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

mkdirSync(out, { recursive: true });
for (const [os, cpu, folder] of platforms) {
  const notices = resolve(folder, "THIRD-PARTY-CRATES");
  const manifest = { name: `sightline-${os}-${cpu}`, description: `Sightline's program for ${os} on ${cpu}. Install the package sightline.`, os: [os], cpu: [cpu], preferUnplugged: true };
  pack(manifest, { sightline: resolve(folder, "sightline"), ...(existsSync(notices) && { "THIRD-PARTY-CRATES": notices }) });
}
pack(
  {
    name: "sightline",
    description: "Looks at a running web application and says whether it is fit to ship, from your Playwright tests or a list of pages",
    type: "module",
    bin: { sightline: "sightline.js" },
    types: "./src/suite/types.d.cts",
    exports: { ".": { types: "./src/suite/types.d.cts", default: "./src/suite/index.cjs" }, "./reporter": "./src/suite/reporter.js", "./package.json": "./package.json" },
    engines,
    dependencies,
    optionalDependencies: Object.fromEntries(platforms.map(([os, cpu]) => [`sightline-${os}-${cpu}`, version])),
    peerDependencies: { "@playwright/test": ">=1.56" },
    peerDependenciesMeta: { "@playwright/test": { optional: true } },
  },
  { src: "browser/src", "sightline.js": "npm/sightline.js", "README.md": "npm/README.md" },
);
