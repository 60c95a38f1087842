// Healthy applications with defects put into them. How many does Sightline find?
import { join } from "node:path";

import { explored, healthyApplications } from "./applications.js";
import { CACHE, ensureCaptured } from "./cases.js";
import { writeSheets } from "./crops.js";
import { DEFECTS } from "./defects.js";
import { injector } from "./injector.js";
import { findingsIn } from "./snapshot.js";

const GOAL = 27;

/** @param {import("./run.js").Options} options */
export async function injected({ out, recapture }) {
  console.log("\nInjected defects");
  const hits = [];
  for (const application of healthyApplications().filter(({ name }) => name in DEFECTS)) {
    const broken = withDefects(application);
    await ensureCaptured(explored(application));
    await ensureCaptured(broken, { recapture });
    const [stock, findings] = await Promise.all([application, broken].map((one) => findingsIn(join(one.snapshots, "version"))));
    // It must be something that the application does not show without the defect.
    const added = findings.filter(({ rule, cause }) => !stock.some((one) => one.rule === rule && one.cause === cause));
    for (const [defect, , rules] of DEFECTS[application.name]) {
      const key = `${application.name}/${defect}`;
      const found = added
        .map((one) => ({ ...one, key, occurrences: one.occurrences.filter(({ page }) => page === defect) }))
        .find(({ rule, occurrences }) => rules.includes(rule) && occurrences.length);
      console.log(`  ${key}: ${found ? `${found.severity} ${found.rule}` : "MISSED"}`);
      if (found) hits.push(found);
    }
  }
  writeSheets(join(out, "injected"), hits);
  const figure = `Injected defects found: ${hits.length} of ${Object.values(DEFECTS).flat().length}`;
  return [{ figure, goal: String(GOAL), met: hits.length >= GOAL }];
}

/**
 * The application behind the injector, with a page for each defect.
 * @param {import("./cases.js").Case} application
 */
function withDefects(application) {
  const defects = DEFECTS[application.name];
  const pages = defects.map(([name, path, rules, , viewport = "desktop"]) => ({
    name,
    path: `${path}?defect=${name}`,
    viewports: [viewport],
    // The capture would refuse an empty page before the inspector saw it.
    ...(rules.includes("blank-page") && { waitFor: "html" }),
  }));
  async function start() {
    const server = await application.start();
    const proxy = await injector(server.url, new Map(defects.map(([name, , , css]) => [name, css])));
    return { url: proxy.url, stop: () => [proxy, server].forEach(({ stop }) => stop()) };
  }
  const snapshots = join(CACHE, "injected", application.name);
  return { ...application, start, snapshots, capture: { ...application.capture, pages } };
}
