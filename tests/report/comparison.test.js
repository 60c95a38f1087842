import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { workspace } from "../support/sightline.js";
import { expect, visit } from "./browser.js";

function picture(width, height, data = Buffer.alloc(width * height * 4, 255)) {
  return PNG.sync.write(Object.assign(new PNG({ width, height }), { data }), { filterType: 0 });
}

async function compare(t, files) {
  const folder = workspace();
  for (const [name, content] of Object.entries(files)) folder.write(name, content);
  await folder.cli(["diff", "before", "after", "--out", "out"]);
  const report = folder.path("out/report.html");
  return { tab: await visit(t, pathToFileURL(report).href), bytes: statSync(report).size };
}

const white = picture(200, 120);
const marked = picture(200, 120, Buffer.alloc(200 * 120 * 4, 255).fill(Buffer.from([0, 0, 0, 255]), 32_000, 40_000));

test("a comparison shows changed, new and removed pictures, whatever their names", async (t) => {
  const odd = `cart/#1 <b> "é" 100%.png`;
  const { tab } = await compare(t, {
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
  await tab.locator(".change", { hasText: odd }).getByRole("link", { name: "Side by side" }).click();
  await expect(tab.locator("#viewer figure image[href^='data:image/png']")).toHaveCount(2);
  await tab.reload();
  await expect(tab.locator("#viewer-title")).toHaveText(odd);
  assert.ok(existsSync(fileURLToPath(await tab.locator("#viewer .notes a").evaluate((link) => link.href))));
  assert.deepEqual(tab.complaints, []);
});

test("a picture that cannot be read is not reported as no difference", async (t) => {
  const { tab } = await compare(t, { "before/a.png": white, "after/a.png": "not a picture", "before/b.png": white, "after/b.png": white });
  await expect(tab.locator("h1")).toHaveText("The comparison is incomplete");
});

test("of 500 pictures, those that the size cap leaves out are counted and linked", async (t) => {
  const noise = picture(90, 60, randomBytes(90 * 60 * 4));
  const files = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`after/${index}.png`, noise]));
  const { tab, bytes } = await compare(t, { ...files, "before/0.png": white });
  assert.ok(bytes < 16e6, `${bytes} bytes`);
  await expect(tab.locator(".change")).toHaveCount(500);
  const links = await tab.locator(".omitted a").evaluateAll((all) => all.map((link) => link.href));
  await expect(tab.locator(".omitted summary")).toContainText(`${links.length} pictures left out`);
  assert.ok(links.length > 0 && links.every((link) => existsSync(fileURLToPath(link))));
  await tab.locator(".change .sides").last().click();
  await expect(tab.locator("#viewer .stage")).toContainText("not within the report");
});
