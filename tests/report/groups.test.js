// Many findings of contrast or of one axe-core rule do not bury the rest.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { expect, visit } from "./browser.js";

const faint = (count) => Array.from({ length: count }, (_, at) => `<div style="color: rgb(${150 + at}, 150, 150)">Small print ${at}</div>`).join("");

test("they are folded in the summary, the brief and the report, and each needs its own waiver", async (t) => {
  const [{ url }, space] = [await site({ "/": page(`${faint(12)}<p>Total: NaN</p>`) }), workspace()];
  const capture = { target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], pages: [{ name: "home", path: "/" }] };
  const { run, stdout } = await space.run(review({ capture }));
  const contrast = run.issues.filter(({ rule }) => rule === "contrast");
  assert.equal(contrast.length, 12);
  for (const text of [stdout, space.text("out/brief.md")]) {
    assert.match(text, /NaN.*\n.*Too little contrast.*and 11 more contrast findings/);
    assert.equal(text.match(/Too little contrast/g).length, 1);
  }

  const tab = await visit(t, pathToFileURL(space.path("out/report.html")).href);
  await expect(tab.locator(".finding:visible")).toHaveCount(2);
  await tab.goto(`${tab.url()}#${contrast[5].id}`);
  await expect(tab.locator(`#${contrast[5].id}`)).toBeFocused();
  await tab.getByRole("searchbox").fill(contrast[7].fingerprint);
  await expect(tab.locator(".finding:visible")).toHaveId(contrast[7].id);

  const waivers = [{ fingerprint: contrast[0].fingerprint, reason: "Legal asks for it" }];
  const waived = await space.run(review({ capture, waivers }));
  assert.match(waived.stdout, /and 10 more contrast findings/);
});
