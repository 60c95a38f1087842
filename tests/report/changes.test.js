// Reviewing a run's changes in its report, and what a rejection does to later runs.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ONE_VIEWPORT, binary, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { expect, visit } from "./browser.js";

const REASON = `It's "too" dear; $(touch planted)`;
const FAR = `<div style="height: 1500px"></div>`;
const pages = (isNew) => ({
  "/one": page(`<h2>Your basket</h2><p>${isNew ? "Sum" : "Total"}</p>`),
  "/two": page(`<h2>Your order</h2><p>${isNew ? "Sum" : "Total"}</p>`),
  "/price": page(`${FAR}<p>Kettle, ${isNew ? 59 : 49} euros</p>${FAR}`),
  "/banner": page(`${isNew ? "" : `<div id="sale" style="height: 90px; background: #fd0">Sale</div>`}<p>Kettles of all sizes</p>`),
});
const [shop, space] = [await site(pages(false)), workspace()];
const capture = { target: { url: shop.url }, viewports: ONE_VIEWPORT, evidence: ["layout"], pages: Object.keys(shop.routes).map((path) => ({ name: path.slice(1), path })) };
const runWith = (gate) => space.run(review({ capture, gate }, "shop"));
await runWith({});
Object.assign(shop.routes, pages(true));
const changed = await runWith({ failOnChange: true });
const report = pathToFileURL(space.path("out/report.html")).href;
const card = (tab, words) => tab.locator(".change", { hasText: words });

test("the same change on many shots is one, and a run that only needs approval says so", async (t) => {
  const tab = await visit(t, report);
  await expect(tab.locator("h1")).toHaveText("Waiting for approval");
  await expect(tab.locator(".change h3")).toHaveText([/'Total' became 'Sum'/, /49 euros/, /Sale.* removed/]);
  await expect(card(tab, "Total")).toContainText("On 2 screenshots");
});

test("a change opens at its place in every mode, and a removed block is a line where it was", async (t) => {
  const tab = await visit(t, report);
  await card(tab, "euros").locator(".sides").click();
  for (const key of ["3", "4"]) {
    await tab.keyboard.press(key);
    await expect(tab.locator("#viewer .pointed .outline:visible").last()).toBeInViewport();
  }
  await tab.keyboard.press("j");
  const { before } = changed.run.comparison.shots.find((shot) => shot.page === "banner").regions[0];
  const line = await tab.locator("#viewer [data-pane=regions] .outline").evaluate((path) => (({ y, height }) => ({ y, height }))(path.getBBox()));
  assert.ok(line.height === 0 && Math.abs(line.y - before.y) < 2, JSON.stringify([line, before]));
});

test("a reload keeps the picture, its mode, the theme and the decisions, and Back closes the picture", async (t) => {
  const finding = `${report}#${changed.run.issues[0].id}`;
  const tab = await visit(t, finding, { colorScheme: "light" });
  for (const key of ["t", "r", "y", "2"]) await tab.keyboard.press(key);
  await tab.reload();
  await expect(tab.locator("#viewer [data-mode=slider]")).toHaveAttribute("aria-pressed", "true");
  await expect(tab.locator("#deciding")).toContainText("Change 2 of 3");
  await expect(tab.locator("h1")).toHaveCSS("color", "rgb(236, 238, 244)");
  await tab.goBack();
  await expect(tab.locator("#viewer")).toBeHidden();
  await expect(card(tab, "Total")).toContainText("To accept");
  await tab.keyboard.press("r");
  await tab.keyboard.press("Escape");
  await expect(tab).toHaveURL(finding);
});

test("on a phone the picture has most of the screen, and can be zoomed", async (t) => {
  const tab = await visit(t, report, { viewport: { width: 375, height: 667 }, hasTouch: true });
  await tab.getByRole("button", { name: "Review 3 changes" }).first().tap();
  assert.ok((await tab.locator(".stage").boundingBox()).height > 667 * 0.65);
  const width = async () => (await tab.locator("#viewer .canvas:visible").first().boundingBox()).width;
  const fitted = await width();
  await tab.getByRole("button", { name: "Zoom" }).tap();
  assert.ok((await width()) > 1.9 * fitted);
});

test("a rejection fails this run and later ones, whatever else happens to its shots, until they are approved by name", async (t) => {
  const tab = await visit(t, report);
  await tab.keyboard.type("ryn");
  await tab.keyboard.type(`${REASON}\ny`);
  await expect(tab.locator("#decided")).toContainText("This approves 3 of 4 changed screenshots");
  const commands = (await tab.locator("#decided code").last().textContent()).replace(/$/gm, " --store .sightline --out out");
  const env = { ...process.env, PATH: `${dirname(binary)}:${process.env.PATH}` };
  const { code, stderr } = await promisify(execFile)("sh", ["-c", commands], { cwd: space.dir, env }).catch((error) => error);
  assert.equal(code, 1, stderr);
  const judged = space.json("out/run.json");
  assert.deepEqual(judged.rejections.map(({ comment }) => comment), [REASON]);
  assert.deepEqual(judged.approvals.map(({ shots }) => shots.toSorted()), [["banner--small", "one--small", "two--small"]]);
  assert.equal(judged.first_finished_at, changed.run.finished_at);

  shop.routes["/price"] = shop.routes["/price"].replace("59", "58");
  const later = await runWith({ failOnChange: false });
  assert.deepEqual([later.code, later.run.blockers.length], [1, 1]);
  const shown = await visit(t, report);
  await expect(shown.locator("#reasons")).toContainText(REASON);
  await expect(shown.locator(".change")).toContainText("Rejected in run 2");
  await shown.keyboard.type("rY");
  await expect(shown.locator("#decided")).toContainText(/This approves 1 of 1.*--shot price--small/s);
  const stale = await space.cli(["reject", "shop", "--run", "2", "--change", judged.rejections[0].change, "--store", ".sightline"]);
  assert.match(stale.stderr, /only in the latest run/);
  const approve = async (...args) => (await space.cli(["approve", "shop", "--store", ".sightline", ...args])).code;
  assert.deepEqual([await approve(), await approve("--shot", "price--small")], [1, 0]);
  shop.routes["/price"] = shop.routes["/price"].replace("58", "59");
  assert.equal((await runWith({ failOnChange: false })).run.verdict, "warn", "the rejection is over");
});
