// Gitea, Django's admin and Node-RED: as they come, and with defects put into them.
import { join } from "node:path";

import { startDjango } from "../tests/support/apps/django.js";
import { startGitea, WORKLOAD } from "../tests/support/apps/gitea.js";
import { startNodeRed } from "../tests/support/apps/node-red.js";
import { example } from "../tests/support/apps/process.js";
import { capture } from "../tests/support/sightline.js";
import { DEFECTS } from "./defects.js";
import { injector } from "./injector.js";
import { judge } from "./judgements.js";
import { captureTo, findingsIn, writeCrops } from "./snapshot.js";

const APPLICATIONS = {
  gitea: { start: startGitea, paths: WORKLOAD },
  "django-admin": {
    start: startDjango,
    paths: {
      index: "/admin/",
      users: "/admin/auth/user/",
      user: "/admin/auth/user/1/change/",
      "add-user": "/admin/auth/user/add/",
      "add-group": "/admin/auth/group/add/",
    },
  },
  "node-red": { start: startNodeRed, paths: { editor: "/" }, page: { waitFor: ".red-ui-flow-node", fullPage: false } },
};

export async function applications({ out, rejudge }) {
  const [grave, missed] = [[], []];
  for (const [name, { paths }] of Object.entries(APPLICATIONS)) {
    const folder = join(out, name);
    if (!rejudge) await captureApplication(name, folder);
    const findings = await findingsIn(folder);
    const placesOn = (pages, finding) => finding.occurrences.filter(({ page }) => pages.includes(page));
    const stock = findings.filter((finding) => placesOn(Object.keys(paths), finding).length);
    const keyOf = ({ rule, cause }) => `${name} ${rule} ${cause}`;
    const crops = stock.map((finding) => [keyOf(finding), placesOn(Object.keys(paths), finding)[0]]);
    console.log(`\n${name}: ${stock.length} findings as it comes`);

    for (const [defect, , rules] of DEFECTS[name]) {
      // It must be something that the application does not show without the defect.
      const found = findings.find(
        (one) => rules.includes(one.rule) && placesOn([defect], one).length && !stock.includes(one),
      );
      console.log(`  ${defect}: ${found ? `${found.severity} ${found.rule}: ${found.description}` : "MISSED"}`);
      if (found) crops.push([defect, placesOn([defect], found)[0]]);
      else missed.push(defect);
    }
    grave.push(...stock.filter(({ severity }) => severity === "critical" || severity === "high").map(keyOf));
    writeCrops(join(out, `${name}-crops`), crops);
  }
  const { real, all } = judge(grave);
  const injected = Object.values(DEFECTS).flat().length;
  const found = injected - missed.length;
  return [
    {
      figure: `False critical or high findings on stock applications: ${all - real} of ${all}`,
      goal: "0",
      met: real === all,
    },
    { figure: `Injected defects found: ${found} of ${injected}`, goal: "27", met: found >= 27 },
  ];
}

/** One snapshot with the stock pages at the three default viewports, and a page for each defect. */
async function captureApplication(name, folder) {
  const { start, paths, page } = APPLICATIONS[name];
  const application = await start();
  const proxy = await injector(application.url, new Map(DEFECTS[name].map(([defect, , , css]) => [defect, css])));
  const [review, secret] = example(name, proxy.url);
  const pages = [
    ...Object.entries(paths).map(([name, path]) => ({ name, path, ...page })),
    ...DEFECTS[name].map(([name, path, , , viewport = "desktop"]) => ({
      name,
      path: `${path}?defect=${name}`,
      viewports: [viewport],
      ...page,
    })),
  ];
  try {
    const { target, logins } = review.spec.capture;
    await captureTo(folder, [capture({ target, logins, pages }), secret]);
  } finally {
    proxy.close();
    application.stop();
  }
}
