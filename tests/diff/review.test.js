// A review's comparison with its baseline, through the real browser.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

const ofRule = (run, rule) => run.issues.filter((issue) => issue.rule === rule);
const reviewOf = (url, pages) => review({ capture: { target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], pages }, gate: { failOnChange: true } });

function shop({ banner = "", label = "Total", colour = "#1a56db", items = ["Teapot", "Kettle", "Mug"], link = "Help", gap = 16 }) {
  return page(`${banner}<p>${label}</p><p>Prices include tax.</p>
    <button style="background: ${colour}; color: white; border: 0; padding: 12px 24px">Pay</button>
    <ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>
    <p><span>${link}</span> <span style="margin-left: 80px">Contact</span></p>
    <h2>Delivery</h2><p id="small-print" style="margin-top: ${gap + 20}px">Orders are sent within two days.</p>`);
}

test("changes are put into words, once for all pages, and fail the gate until they are approved", async () => {
  const { url, routes } = await site({ "/": shop({}), "/cart": shop({}) });
  const [space, resource] = [workspace(), reviewOf(url, [{ name: "home", path: "/" }, { name: "cart", path: "/cart" }])];
  const first = await space.run(resource);
  assert.equal(first.code, 0, first.stdout + first.stderr);
  assert.match(first.stdout, /becomes the baseline, for pixels only/);

  const banner = `<div class="banner" style="height: 32px; margin-bottom: 16px; background: #fde047">Sale</div>`;
  routes["/"] = shop({ banner, label: "Sum", colour: "#4b5563" });
  routes["/cart"] = shop({ colour: "#4b5563", items: ["Teapot", "Mug"], link: "Questions", gap: 36 });
  const { code, run, out } = await space.run(resource);
  assert.equal(code, 1);
  const changes = ofRule(run, "visual-change");
  const pagesOf = (issue) => [issue.description.replace("Visual change: ", ""), [...new Set(issue.occurrences.map((at) => at.page))].sort()];
  assert.deepEqual(Object.fromEntries(changes.map(pagesOf)), {
    "div.banner 'Sale' inserted, 48 px": ["home"],
    "text 'Total' became 'Sum'": ["home"],
    "button 'Pay': background #1a56db to #4b5563": ["cart", "home"],
    "item 'Kettle' removed, 24 px": ["cart"],
    "text 'Help' became 'Questions'": ["cart"],
    "text 'Orders are sent within two days.' moved 20 px down": ["cart"],
  });
  for (const shot of run.comparison.shots) assert.ok([shot.before, shot.after, shot.diff].every((file) => existsSync(join(out, file))));

  const approved = await space.cli(["approve", "test", "--store", ".sightline"]);
  assert.equal(approved.code, 0, approved.stdout + approved.stderr);
  const next = await space.run(resource);
  assert.deepEqual([next.code, next.run.comparison.shots.map((shot) => shot.state)], [0, ["same", "same"]]);
});

test("a region that never holds still is reported with the selector to mask", async () => {
  const ticker = `<p>Visitors: <span id="ticker">0</span></p>
    <script>(function tick() { ticker.textContent = Math.random().toFixed(8); requestAnimationFrame(tick); })()</script>`;
  const { url } = await site({ "/": page(ticker) });
  const { run } = await workspace().run(reviewOf(url, [{ name: "home", path: "/" }]));
  const unstable = ofRule(run, "unstable-region");
  assert.equal(unstable.length, 1);
  assert.match(unstable[0].recommendation, /Add `span#ticker` to the page's `mask`/);
});
