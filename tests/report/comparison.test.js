import assert from "node:assert/strict";
import { existsSync, renameSync, rmSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { workspace } from "../support/sightline.js";
import { expect, visit } from "./browser.js";

function picture(width, height, data = Buffer.alloc(width * height * 4, 255)) {
  return PNG.sync.write(Object.assign(new PNG({ width, height }), { data }), { filterType: 0 });
}

/** Opens the report of a comparison when only its output folder is left, and that under another name. */
async function compare(t, files) {
  const folder = workspace();
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  await folder.cli(["diff", "before", "after", "--out", "out"]);
  for (const input of ["before", "after"]) rmSync(folder.path(input), { recursive: true });
  renameSync(folder.path("out"), folder.path("archive"));
  return visit(t, pathToFileURL(folder.path("archive/report.html")).href);
}

/** Whether the picture of `element` has the black bar of `marked` across its middle. */
async function hasBar(element) {
  const { width, height, data } = PNG.sync.read(await element.screenshot());
  return Array.from({ length: height }, (_, y) => data[(y * width + (width >> 1)) * 4]).some((red) => red < 20);
}

const white = picture(200, 120);
const marked = picture(200, 120, Buffer.alloc(200 * 120 * 4, 255).fill(Buffer.from([0, 0, 0, 255]), 32_000, 40_000));

test("a comparison shows changed, new and removed pictures, whatever their names", async (t) => {
  const odd = `cart/#1 <b> "é" 100%.png`;
  const tab = await compare(t, {
    [`before/${odd}`]: white,
    [`after/${odd}`]: marked,
    "before/same.png": white,
    "after/same.png": white,
    "before/gone.png": white,
    "after/added.png": marked,
  });
  await expect(tab.locator("h1")).toHaveText("3 screenshots differ");
  await expect(tab.locator(".change", { hasText: "gone.png" })).toContainText("Removed");
  await expect(tab.locator(".change", { hasText: "added.png" })).toContainText("New");
  const card = tab.locator(".change", { hasText: odd });
  await expect.poll(() => hasBar(card.locator(".picture").last())).toBe(true);
  await card.getByRole("link", { name: "Side by side" }).click();
  await expect.poll(() => hasBar(tab.locator("#viewer figure .canvas").last())).toBe(true);
  assert.equal(await hasBar(tab.locator("#viewer figure .canvas").first()), false);
  await tab.reload();
  await expect(tab.locator("#viewer-title")).toHaveText(odd);
  assert.ok(existsSync(fileURLToPath(await tab.locator("#viewer .notes a").evaluate((link) => link.href))));
  assert.deepEqual(tab.complaints, []);
});

test("a picture that cannot be read is not reported as no difference", async (t) => {
  const tab = await compare(t, { "before/a.png": white, "after/a.png": "not a picture", "before/b.png": white, "after/b.png": white });
  await expect(tab.locator("h1")).toHaveText("The comparison is incomplete");
});

test("of 500 pictures, only those near the window are loaded", async (t) => {
  const tall = picture(20, 60);
  const files = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`after/${index}.png`, tall]));
  const tab = await compare(t, { ...files, "before/0.png": white });
  await expect(tab.locator(".change")).toHaveCount(500);
  assert.ok(tab.asked.length < 250, `${tab.asked.length} requests`);
  await tab.locator(".change").last().scrollIntoViewIfNeeded();
  await expect(tab.locator(".change img").last()).toHaveJSProperty("naturalWidth", 20);
});
