// Each file in fixtures/ is named for a rule. The rule must find the elements whose ids begin with a severity, at that
// severity, and no others.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { inspect } from "../inspect/support.js";
import { page } from "../support/site.js";

const folder = new URL("fixtures/", import.meta.url);
const rules = readdirSync(folder).map((file) => file.replace(".html", ""));
const pages = Object.fromEntries(rules.map((rule) => [rule, page(readFileSync(new URL(`${rule}.html`, folder), "utf8"))]));
const consent = page(`<a href="/">Behind it</a>
<div role="dialog" aria-label="Cookies" style="position: fixed; inset: 30% 20%; background: #eee" onkeydown="if (event.key === 'Tab') event.preventDefault()">
  <button autofocus onclick="this.parentNode.remove()">Agree</button></div>`);
const long = page(`<ul>${'<li><a href="/">An order</a></li>'.repeat(400)}</ul>`);
const { issues, manifest } = await inspect({ ...pages, consent, long }, { pageDefaults: { explore: true, fullPage: false } });

const found = (name) =>
  issues
    .filter(({ rule }) => rules.includes(rule))
    .flatMap(({ rule, severity, occurrences }) => occurrences.filter(({ page }) => page === name).map(({ selector }) => `${rule} ${severity} ${/#([\w-]+)$/.exec(selector)?.[1] ?? selector}`));

for (const rule of rules) {
  test(`${rule} finds the defects of its fixture, and the keyboard's rules find nothing else there`, () => {
    const planted = [...pages[rule].matchAll(/id="((high|medium|low)-\w+)"/g)].map(([, id, severity]) => `${rule} ${severity} ${id}`);
    assert.deepEqual(found(rule).sort(), planted.sort());
  });
}

test("a dialog that a button leaves is no trap", () => {
  assert.deepEqual(found("consent"), []);
});

test("a page with more links than key presses is still walked to its end, and one with a trap is not", () => {
  const isComplete = (name) => manifest.shots.find(({ page }) => page === name).keyboard.complete;
  assert.deepEqual([isComplete("long"), found("long"), isComplete("keyboard-trap")], [true, [], false]);
});
