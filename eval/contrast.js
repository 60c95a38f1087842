// The test cases of W3C's ACT rule "Text has minimum contrast".
import { join } from "node:path";

import { ONE_VIEWPORT } from "../tests/support/sightline.js";
import { CACHE, ensureCaptured } from "./cases.js";
import { findingsIn, readJson, serveFolder } from "./snapshot.js";

export async function contrast({ data, recapture }) {
  const [root, snapshots] = [join(data, "contrast"), join(CACHE, "public/contrast")];
  const cases = readJson(root, "labels.json").map((label) => ({ ...label, name: label.file.replace(".html", "") }));
  const pages = cases.map(({ name, file }) => ({ name, path: `/${file}` }));
  const capture = { target: { healthPath: pages[0].path }, viewports: ONE_VIEWPORT, evidence: ["layout"], pages };
  await ensureCaptured({ name: "contrast", version: "afw4f7", snapshots, capture, start: () => serveFolder(root) }, { recapture });
  const found = (await findingsIn(join(snapshots, "version"))).filter(({ rule }) => rule === "contrast");
  const failing = new Set(found.flatMap(({ occurrences }) => occurrences.map(({ page }) => page)));
  const wrong = cases.filter(({ name, expected }) => failing.has(name) !== (expected === "failed"));
  console.log("\nContrast cases");
  for (const { name, expected } of wrong) console.log(`  wrong: ${name}, which should be ${expected}`);
  const right = cases.length - wrong.length;
  console.log(`  ${right} right`);
  return [{ figure: `Contrast cases right: ${right} of ${cases.length}`, goal: "32", met: right >= 32 }];
}
