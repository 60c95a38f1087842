import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";

import { page } from "../support/site.js";
import { inspect } from "./support.js";

const { on, folder } = await inspect(
  {
    // Neither rule applies at exactly 701.
    gap: page(
      `<h2>Your orders</h2><div>Nothing has been ordered yet</div>`,
      `<style>h2 { margin: 0 0 -28px } @media (max-width: 700px) { h2 { margin: 0 } } @media (width > 701px) { h2 { margin: 0 } }</style>`,
    ),
    between: page(
      `<div class="wide">Offers</div>`,
      `<style>@media (min-width: 55em) { .wide { width: 1000px; background: #def } }</style>`,
    ),
    contained: page(
      `<div style="container-type: inline-size"><div class="extra">Offers</div></div>`,
      `<style>.extra { display: none; width: 1000px; background: #def } @container (width >= 600px) { .extra { display: block } }</style>`,
    ),
    fluid: page(""),
  },
  { sweep: { from: 320, to: 1400 }, evidence: ["layout"] },
);

test("a failure that is one pixel wide is found, with a picture at that width", () => {
  const [{ widths, image }, ...others] = on("gap", "collision").flatMap(({ occurrences }) => occurrences);
  assert.deepEqual([widths, others], [{ min: 701, max: 701 }, []]);
  assert.equal(PNG.sync.read(readFileSync(folder.path("out", image))).width, 701);
});

test("a range that ends between breakpoints is measured to the pixel", () => {
  const ranges = on("between", "viewport-overflow").flatMap(({ occurrences }) =>
    occurrences.map(({ widths }) => widths),
  );
  // The box ends at 1016, and a single pixel of overflow is taken for rounding.
  assert.deepEqual(ranges, [{ min: 880, max: 1014 }]);
});

test("what a container query shows is measured", () => {
  const swept = on("contained", "viewport-overflow")[0].occurrences.find(({ image }) => image?.startsWith("sweep/"));
  assert.deepEqual(swept.widths, { min: 632, max: 1014 });
});

test("a page that fits at every width has no findings", () => {
  assert.deepEqual(on("fluid"), []);
});
