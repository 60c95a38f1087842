// Each file in fixtures/ is named for a rule. The rule must find every element whose id begins with `bad-`, and no other.
// The worst of its findings there must have the element's `data-severity`.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { page } from "../support/site.js";
import { inspect, PHONE, read } from "./support.js";

const SEVERITIES = ["low", "medium", "high", "critical"];
const rules = readdirSync(new URL("fixtures", import.meta.url)).map((file) => file.replace(".html", ""));
const pages = Object.fromEntries(rules.map((rule) => [rule, page(read(`fixtures/${rule}.html`))]));
const { "tap-target": cramped, ...wide } = pages;
const meant = page(read("meant.html"));
const desktop = await inspect({ ...wide, meant });
const phone = await inspect({ "tap-target": cramped, meant }, { viewports: PHONE });
// An issue has the severity of its worst place. The findings keep each place's own.
const findingsOf = async ({ folder }) => JSON.parse((await folder.cli(["inspect", "out", "-o", "json"])).stdout);
const findings = [...(await findingsOf(desktop)), ...(await findingsOf(phone))];

for (const rule of rules) {
  test(`${rule} finds the defects of its fixture and nothing else there`, () => {
    const places = findings
      .filter((finding) => finding.rule === rule)
      .flatMap(({ severity, occurrences }) => occurrences.map((place) => ({ ...place, severity })))
      .filter(({ page }) => page === rule)
      .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    const found = places.map(({ selector, severity }) => [/#(bad-[a-z]+)/.exec(selector)?.[1] ?? selector, severity]);
    const planted = [...pages[rule].matchAll(/id="(bad-[a-z]+)"(?: data-severity="(\w+)")?/g)].map(([, id, severity]) => [id, severity]);
    assert.deepEqual(Object.fromEntries(found), Object.fromEntries(planted));
  });
}

test("menus, badges, carousels, scrolling tables, ellipses and text for screen readers are no findings", () => {
  assert.deepEqual(
    [...desktop.on("meant"), ...phone.on("meant")].map(({ description }) => description),
    [],
  );
});

test("every finding has a selector, a box, a measurement and a recommendation", () => {
  for (const { rule, measurement, recommendation, occurrences } of desktop.issues.filter(({ rule }) =>
    rules.includes(rule),
  )) {
    assert.ok(
      measurement && recommendation && occurrences.every(({ selector, box }) => selector && box.width > 0),
      rule,
    );
  }
});

test("low contrast is reported once, with its ratio and the nearest colour that passes", () => {
  const issues = desktop.issues.filter(({ occurrences }) =>
    occurrences.some(({ selector }) => selector?.includes("#bad-grey")),
  );
  assert.deepEqual(
    issues.map(({ measurement }) => measurement),
    ["2.32:1, needs 4.5:1"],
  );
  assert.match(issues[0].recommendation, /#767676/);
});

test("an image or a font that is not found is one issue, not one more for its request", () => {
  assert.deepEqual(
    desktop.issues.filter(({ rule }) => rule === "failed-request"),
    [],
  );
  assert.ok(
    desktop.on("broken-image", "broken-image").some(({ measurement }) => /absent\.png answered 404/.test(measurement)),
  );
});
