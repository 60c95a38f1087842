// What `explore` opens, and what is made of it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

const html = readFileSync(new URL("openers.html", import.meta.url), "utf8");
const server = await site({ "/": page(html), "/plain": page("<details><summary>More</summary>Nobody opens this.</details>") });
const pages = [{ name: "shop", path: "/" }, { name: "plain", path: "/plain", explore: false }];
const spec = review({ capture: { target: { url: server.url }, viewports: ONE_VIEWPORT, evidence: ["layout"], mask: [".private"], pageDefaults: { explore: true }, pages } });
const space = workspace();
const first = await space.run(spec);
assert.ok(first.run?.verdict, first.stderr);

test("one of each kind is opened and named, and a menu at the right side too", () => {
  assert.deepEqual(Object.fromEntries(first.manifest.shots.map(({ id, state }) => [id, state?.name])), {
    "shop--small": undefined,
    "shop--small--open-sections": "with the menu 'Sections' open",
    "shop--small--open-account": "with the menu 'Account (3)' open",
    "shop--small--open-products": "with the menu 'Products' open",
    "shop--small--open-reviews": "with the tab 'Reviews' open",
    "shop--small--open-shipping": "with the section 'Shipping' open",
    "shop--small--open-invite": "with the dialog 'Invite' open",
    "shop--small--open-name": "with the menu 'Name' open",
    "shop--small--open-qty": "with the menu 'Qty' open",
    "plain--small": undefined,
  });
  assert.deepEqual([first.manifest.failures, first.manifest.notes], [[], []]);
});

test("a state has only its own defects, and an opener that throws is a defect of the closed page", () => {
  assert.deepEqual(first.run.issues.map(({ rule, occurrences }) => [rule, ...new Set(occurrences.map(({ shot }) => shot))]).sort(), [
    ["contrast", "shop--small"],
    ["placeholder-text", "shop--small--open-account"],
    ["uncaught-exception", "shop--small"],
    ["viewport-overflow", "shop--small--open-qty"],
  ]);
  assert.match(first.run.issues.find(({ rule }) => rule === "placeholder-text").screenshot_region, /with the menu 'Account \(3\)' open$/);
});

test("states are compared with the baseline, and a finding is fixed only where its state was opened again", async () => {
  server.routes["/"] = page(html.replace('onclick="toggle(account)">Account', ">Account").replace("Rect().x}", "Rect().x / 2}"));
  const { run } = await space.run(spec);
  assert.deepEqual(run.fixed.map(({ rule }) => rule), ["viewport-overflow"]);
  assert.deepEqual(run.unchecked.map(({ rule, reason }) => [rule, /was not opened/.test(reason)]), [["placeholder-text", true]]);
  const changed = run.comparison.shots.filter(({ state }) => state !== "same").map(({ shot, state }) => `${shot} ${state}`);
  assert.deepEqual(changed.sort(), ["shop--small--open-account removed", "shop--small--open-name changed", "shop--small--open-qty changed"]);
});
