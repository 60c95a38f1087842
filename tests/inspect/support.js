import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { site } from "../support/site.js";

export const PHONE = [{ name: "phone", width: 375, height: 667 }];

export const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

/** Reviews a site with one page for each entry of `pages`, named by its key. `more.routes` are served as well. */
export async function inspect(pages, { routes, waivers, ...spec } = {}) {
  const paths = Object.fromEntries(Object.entries(pages).map(([name, body]) => [`/${name}`, body]));
  const server = await site({ "/": "ready", ...paths, ...routes });
  const capture = {
    target: { url: server.url, allowedHosts: [] },
    viewports: ONE_VIEWPORT,
    pages: Object.keys(pages).map((name) => ({ name, path: `/${name}` })),
    ...spec,
  };
  const folder = workspace();
  const result = await folder.run(review({ capture, waivers }));
  server.close();
  assert.ok(result.run?.verdict, result.stderr);
  const on = (name, rule) =>
    result.run.issues.filter(
      (issue) => (!rule || issue.rule === rule) && issue.occurrences.some(({ page }) => page === name),
    );
  return { ...result, folder, issues: result.run.issues, on };
}

export const rulesOf = (issues) => issues.map(({ rule }) => rule).sort();
