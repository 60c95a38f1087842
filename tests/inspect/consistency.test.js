// Each page in consistency/ is named for a rule. An id such as `medium-gap` marks a defect and gives its severity.
// What follows the empty line in a page looks like a defect and is none.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { page } from "../support/site.js";
import { inspect, read } from "./support.js";

const files = readdirSync(new URL("consistency", import.meta.url));
const rules = files.filter((file) => file.endsWith(".html")).map((file) => file.replace(".html", ""));
const footer = "<footer>The tea shop</footer>";
const style = `<style>${read("consistency/shared.css")}</style>`;
const pages = Object.fromEntries(rules.map((rule) => [rule, page(read(`consistency/${rule}.html`) + footer, style)]));
const odd = page(footer, "<style>footer { font-family: serif }</style>");
const dark = page(
  `<input id="low-light" aria-label="Name"><p><input aria-label="Town" style="background: #333; color: #fff"></p>`,
  `${style}<style>body { background: #111; color: #eee }</style>`,
);
const bare = page("", "<style>body { margin: 0 }</style>");
const { issues, on } = await inspect({ ...pages, odd, dark, bare }, { evidence: ["layout"] });

/** The severity and the nearest marked id of each place that these rules report on a page. */
function places(/** @type {string} */ name, /** @type {string[]} */ ofRules) {
  const found = on(name).filter(({ rule }) => ofRules.includes(rule));
  return found.flatMap(({ severity, occurrences }) =>
    occurrences
      .filter(({ page }) => page === name)
      .map(({ selector }) => `${severity} ${/#((?:low|medium)-[a-z]+)/.exec(selector)?.[1] ?? selector}`),
  );
}

for (const rule of rules) {
  test(`${rule} finds the defects of its page at their severity, and leaves their look-alikes alone`, () => {
    const planted = [...pages[rule].matchAll(/id="((low|medium)-[a-z]+)"/g)].map(([, id, grade]) => `${grade} ${id}`);
    assert.deepEqual([...new Set(places(rule, [rule]))].sort(), planted.sort());
    assert.deepEqual(
      places(rule, rules).filter((place) => !/ (low|medium)-/.test(place)),
      [],
    );
  });
}

test("a footer that is in another font on one page is reported on that page alone", () => {
  const found = issues.filter(({ rule }) => rule === "odd-page");
  assert.deepEqual(
    found.map(({ severity, measurement, occurrences }) => [severity, measurement, occurrences.map(({ page }) => page)]),
    [["medium", `16 px serif, and 16 px sans-serif on ${rules.length} other pages`, ["odd"]]],
  );
});

test("a white field on a dark page has lost its style, and a dark one has not", () => {
  assert.deepEqual(places("dark", rules), ["low low-light"]);
});

test("a page with no margin at all is not cramped", () => {
  assert.deepEqual(places("bare", rules), []);
});

test("a finding names both neighbours and says how far apart they are", () => {
  const found = on("misaligned", "misaligned").find(({ description }) => description.includes("'Go'"));
  assert.equal(found.description, "Out of line: button 'Go' sits higher or lower than field 'Search' beside it");
  assert.equal(found.measurement, "6 px from a shared baseline or centre");
});
