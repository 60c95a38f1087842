// The test cases of W3C's ACT rule "Text has minimum contrast".
import { join } from "node:path";

import { capture, ONE_VIEWPORT } from "../tests/support/sightline.js";
import { captureTo, findingsIn, readJson, withFolderServed } from "./snapshot.js";

export async function contrast({ data, out, rejudge }) {
  const [root, folder] = [join(data, "contrast"), join(out, "contrast")];
  const cases = readJson(root, "labels.json").map((label) => ({ ...label, name: label.file.replace(".html", "") }));
  if (!rejudge) {
    const pages = cases.map(({ name, file }) => ({ name, path: `/${file}` }));
    await withFolderServed(root, (url) => {
      const target = { url, healthPath: pages[0].path, allowedHosts: [] };
      return captureTo(folder, [capture({ target, viewports: ONE_VIEWPORT, evidence: ["layout"], pages })]);
    });
  }
  const found = (await findingsIn(folder)).filter(({ rule }) => rule === "contrast");
  const failing = new Set(found.flatMap(({ occurrences }) => occurrences.map(({ page }) => page)));
  const wrong = cases.filter(({ name, expected }) => failing.has(name) !== (expected === "failed"));
  console.log("\nContrast cases");
  for (const { name, expected } of wrong) console.log(`  wrong: ${name}, which should be ${expected}`);
  const right = cases.length - wrong.length;
  console.log(`  ${right} right`);
  return [{ figure: `Contrast cases right: ${right} of ${cases.length}`, goal: "32", met: right >= 32 }];
}
