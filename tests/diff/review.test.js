// A review's comparison with its baseline, through the real browser.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

const ofRule = (run, rule) => run.issues.filter((issue) => issue.rule === rule);
const reviewOf = (url, pages) =>
  review({ capture: { target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], mask: ["time"], pages }, gate: { failOnChange: true } });

function shop({ heading = "Delivery", banner = "", label = "Total", colour = "#1a56db", items = ["Teapot", "Kettle", "Mug"], link = "Help", gap = 16, took = "9 ms" }) {
  return page(`${banner}<p>${label}</p><p>Prices include tax. <time>${took}</time></p>
    <button style="background: ${colour}; color: white; border: 0; padding: 12px 24px">Pay</button>
    <ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>
    <p><span>${link}</span> <span style="margin-left: 80px">Contact</span></p>
    <h2>${heading}</h2><p id="small-print" style="margin-top: ${gap + 20}px">Orders are sent within two days.</p>`);
}

test("changes are put into words, once for all pages, and fail the gate until they are approved", async () => {
  const { url, routes } = await site({ "/": shop({}), "/cart": shop({ heading: "Shipping" }) });
  const [space, resource] = [workspace(), reviewOf(url, [{ name: "home", path: "/" }, { name: "cart", path: "/cart" }])];
  const first = await space.run(resource);
  assert.equal(first.code, 0, first.stdout + first.stderr);
  assert.match(first.stdout, /becomes the baseline, for pixels only/);

  const banner = `<div class="banner" style="height: 32px; margin-bottom: 16px; background: #fde047">Sale</div>`;
  routes["/"] = shop({ banner, label: "Sum", colour: "#4b5563" });
  routes["/cart"] = shop({ heading: "Shipping", colour: "#4b5563", items: ["Teapot", "Mug"], link: "Questions", gap: 36 });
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
  routes["/"] = shop({ banner, label: "Sum", colour: "#4b5563", took: "1,200 ms" });
  const next = await space.run(resource);
  assert.deepEqual([next.code, next.run.comparison.shots.map((shot) => shot.state)], [0, ["same", "same"]]);
});

test("new padding is one finding, however much it pushes about", async () => {
  const card = (words) => `<div class="card"><h2>${words}</h2><p style="display: flex; justify-content: space-between"><span>${words}</span> <b>9.00</b></p></div>`;
  const cards = (padding, ...words) => page(words.map(card).join(""), `<style>.card { padding: ${padding}px; border: 1px solid #888; margin: 8px 0 }</style>`);
  const pages = (padding) => ({ "/": cards(padding, "Teapot", "Kettle"), "/cart": cards(padding, "Mug") });
  const { url, routes } = await site(pages(8));
  const [space, resource] = [workspace(), reviewOf(url, [{ name: "home", path: "/" }, { name: "cart", path: "/cart" }])];
  await space.run(resource);
  Object.assign(routes, pages(20));
  const { run } = await space.run(resource);
  assert.deepEqual(ofRule(run, "visual-change").map((issue) => issue.description), ["Visual change: div.card: padding 8px to 20px"]);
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
