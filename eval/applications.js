// The healthy applications: the recipes in healthy/, and the three that the tests start and the examples sign in to.
import { join } from "node:path";

import { startDjango } from "../tests/support/apps/django.js";
import { startGitea, WORKLOAD } from "../tests/support/apps/gitea.js";
import { startNodeRed } from "../tests/support/apps/node-red.js";
import { example } from "../tests/support/apps/process.js";
import { root } from "../tests/support/sightline.js";
import { CACHE, casesIn } from "./cases.js";

const VIEWPORTS = [
  { name: "desktop", width: 1440, height: 900 },
  { name: "mobile", width: 375, height: 667 },
];

const DJANGO_PAGES = {
  index: "/admin/",
  users: "/admin/auth/user/",
  user: "/admin/auth/user/1/change/",
  "add-user": "/admin/auth/user/add/",
  "add-group": "/admin/auth/group/add/",
};

/** @returns {import("./cases.js").Case[]} */
export function healthyApplications() {
  return [
    ...casesIn(join(root, "eval/healthy")),
    signedIn("gitea", "1.25", startGitea, WORKLOAD),
    signedIn("django-admin", "5.2", startDjango, DJANGO_PAGES),
    signedIn("node-red", "4", startNodeRed, { editor: "/" }, { waitFor: ".red-ui-flow-node", fullPage: false }),
  ].map((one) => ({ ...one, capture: { viewports: VIEWPORTS, ...one.capture } }));
}

/**
 * The application with `explore` on, as `sightline init` writes it.
 * @param {import("./cases.js").Case} application
 */
export function explored(application) {
  const { capture } = application;
  return { ...application, capture: { ...capture, pageDefaults: { explore: true, ...capture.pageDefaults } } };
}

/**
 * @param {string} name
 * @param {string} version
 * @param {import("./cases.js").Case["start"]} start
 * @param {Record<string, string>} paths
 * @param {object} [pageDefaults]
 */
function signedIn(name, version, start, paths, pageDefaults) {
  const [review, secret] = example(name);
  const { target, logins } = review.spec.capture;
  const pages = Object.entries(paths).map(([name, path]) => ({ name, path }));
  const capture = { target, logins, pages, pageDefaults };
  return { name, version, start, capture, resources: [secret], snapshots: join(CACHE, "healthy", name) };
}
