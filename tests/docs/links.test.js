import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../support/sightline.js";

const pagesIn = (folder) => readdirSync(join(root, folder)).filter((name) => name.endsWith(".md")).map((name) => join(folder, name));
const prose = (page) => readFileSync(join(root, page), "utf8").replace(/^```[^]*?^```/gm, "");

/** The anchors that GitHub gives a page's headings. */
const anchors = (page) => [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));

const links = [".", "docs", "e2e"].flatMap(pagesIn).flatMap((page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({ page, anchor, to: path ? join(dirname(page), path) : page })),
);

test("every link in the manual leads to a file, and to a heading that it has", () => {
  const broken = links.filter(({ to, anchor }) => !existsSync(join(root, to)) || (anchor && !anchors(to).includes(anchor)));
  assert.deepEqual(broken, []);
});

test("every page and picture of the manual is linked from another page", () => {
  const pictures = readdirSync(join(root, "docs/images")).map((name) => join("docs/images", name));
  assert.deepEqual([...pagesIn("docs"), ...pictures].filter((file) => !links.some(({ page, to }) => to === file && page !== file)), []);
});
