// What got worse since the baseline, through the real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { MEANT, STYLE, WORSE } from "./regression-cases.js";

const regressions = (run) => run.issues.filter(({ rule }) => rule.startsWith("regression/"));
const told = (issues) => issues.map(({ description }) => description);

function pageOf(cases, changed) {
  const section = ([id, { html, css = "", then = html }]) =>
    `<section id="${id}">${changed ? then : html}</section><style>#${id} { ${changed ? css : ""} }</style>`;
  return page(Object.entries(cases).map(section).join(""), `<style>${STYLE}</style>`);
}

test("each broken relation is one finding, and neither an intended change nor a repair is a regression", async (t) => {
  const pages = (changed) => ({ "/worse": pageOf(WORSE, changed), "/meant": pageOf(MEANT, changed) });
  const [{ url, routes }, space] = [await site(pages(false)), workspace()];
  const run = async (hide) => {
    const pages = [{ name: "worse", path: "/worse" }, { name: "meant", path: "/meant", hide }];
    const capture = { target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], pageDefaults: { fullPage: true }, pages };
    return (await space.run(review({ capture }))).run;
  };
  await run([]);
  Object.assign(routes, pages(true));
  const changed = await run([".advert"]);
  const on = (name) => changed.issues.filter(({ occurrences }) => occurrences.some(({ page }) => page === name));

  for (const [id, { rule, severity, says = /./ }] of Object.entries(WORSE)) {
    await t.test(id, () => {
      const isHere = ({ selector }) => selector?.startsWith(`section#${id} `);
      const found = on("worse").filter((issue) => issue.rule !== "visual-change" && issue.occurrences.some(isHere));
      assert.deepEqual(found.map((issue) => [rule.test(issue.rule), issue.severity]), [[true, severity]], told(found).join("\n"));
      assert.match(found[0].description, says);
    });
  }
  assert.deepEqual(told(regressions({ issues: on("meant") })), []);

  await space.cli(["approve", "test", "--store", ".sightline"]);
  routes["/worse"] = pageOf(WORSE, false);
  const repaired = await run([".advert"]);
  assert.deepEqual(told(regressions(repaired)), []);
  assert.deepEqual(told(regressions({ issues: [...repaired.fixed, ...repaired.unchecked] })), [], "they were approved");
});

test("a regression stays open while the page is broken, until it is fixed, waived or approved", async () => {
  const { undisplayed, touching } = WORSE;
  const [{ url, routes }, space] = [await site({}), workspace()];
  const capture = { target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], pages: [{ name: "home", path: "/" }] };
  const run = async (broken, more = {}, args = []) => {
    routes["/"] = pageOf({ undisplayed, touching: { html: touching.html } }, broken);
    return (await space.run(review({ capture, baseline: { compareTo: "Previous" }, ...more }), args)).run;
  };
  const states = (run) => ({
    open: regressions(run).map(({ id, standing }) => `${id} ${standing}`),
    fixed: run.fixed.map(({ id }) => id),
    unchecked: run.unchecked.map(({ id }) => id),
  });
  const only = (state) => ({ open: [], fixed: [], unchecked: [], ...state });

  await run(false);
  const broken = await run(true);
  assert.deepEqual([broken.verdict, broken.issues.map(({ rule }) => rule)], ["fail", ["regression/hidden"]]);
  const [{ id, fingerprint }] = broken.issues;
  const waived = await run(true, { waivers: [{ fingerprint, reason: "Payments are paused" }] });
  assert.deepEqual([waived.verdict, states(waived)], ["warn", only({ open: [`${id} waived`] })]);
  assert.deepEqual(states(await run(false)), only({ fixed: [id] }));

  await run(true);
  assert.deepEqual(states(await run(true)), only({ open: [`${id} blocking`] }));
  const approved = await space.cli(["approve", "test", "--run", "5", "--store", ".sightline"]);
  assert.match(approved.stdout, /PASS/, approved.stderr);
  const next = await run(true);
  assert.deepEqual([next.verdict, states(next)], ["pass", only({})]);
});
