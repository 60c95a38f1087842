import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { workspace } from "./sightline.js";

/** The text of each file in an archive, by `ARCHIVE/NAME`. */
export async function unzip(archive) {
  const { dir } = workspace();
  await createRequire(import.meta.url)("playwright-core/lib/coreBundle").utils.extractZip(archive, { dir });
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((one) => one.isFile()).map((one) => join(one.parentPath, one.name));
  return Object.fromEntries(files.map((path) => [join(archive, relative(dir, path)), readFileSync(path, "utf8")]));
}
