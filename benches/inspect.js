// Holds the inspector to near-linear growth, on pages of a few shapes at 3,750 and at 15,000 elements.
import assert from "node:assert/strict";
import { capture, workspace } from "../tests/support/sightline.js";
import { page, site } from "../tests/support/site.js";

const SIZES = [3750, 15_000];
/** Four times the elements may take this many times as long. Growth with the square would take sixteen. */
const MOST_GROWTH = 8;

const many = (count, make) => Array.from({ length: count }, (_, number) => make(number)).join("");
const piled = (number) => `position: absolute; left: ${(number * 7) % 300}px; top: ${200 + ((number * 13) % 200)}px`;
const SHAPES = {
  "piled labels": (count) => many(count, (number) => `<b style="${piled(number)}">Label ${number}</b>`),
  "piled buttons": (count) => many(count, (number) => `<button style="${piled(number)}">Open ${number}</button>`),
  "one table": (count) => `<table style="font: 10px/1 sans-serif">${many(count / 15, (row) => `<tr>${many(14, () => `<td>Item ${row}</td>`)}</tr>`)}</table>`,
  "one row of tags": (count) => many(count, (number) => `<a href="/${number}" style="display: inline-block; margin: 2px; background: #eee">Tag ${number}</a> `),
};

const slow = [];
for (const [name, shape] of Object.entries(SHAPES)) {
  const seconds = [];
  for (const count of SIZES) {
    const [space, { url }] = [workspace(), await site({ "/": page(shape(count)) })];
    // At a phone's width, every rule applies.
    const taken = await space.run(capture({ target: { url }, viewports: [{ name: "phone", width: 480, height: 800 }], evidence: ["layout"] }));
    const started = performance.now();
    const { code, stderr } = await space.cli(["inspect", taken.out]);
    assert.equal(code, 0, stderr);
    seconds.push((performance.now() - started) / 1000);
  }
  console.log(`${name}: ${seconds.map((one) => one.toFixed(2)).join(" s, then ")} s`);
  if (seconds[1] > seconds[0] * MOST_GROWTH) slow.push(name);
}
assert.deepEqual(slow, [], "these grow faster than their pages");
