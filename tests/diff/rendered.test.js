// `sightline diff` on what a real browser draws.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { before, test } from "node:test";
import { chromium } from "@playwright/test";
import { workspace } from "../support/sightline.js";

const FONTS = [12, 14, 16].flatMap((size) => ["sans-serif", "serif", "monospace"].map((family) => `font: ${size}px ${family}`));
const LOOKALIKES = ["38", "68", "56", "08", "89", "ce", "il", "OQ", ".,"];
const CELL = 48;

const text = (style) => FONTS.map((font) => `<div style="${font}; ${style}">The quick brown fox owes $1,234.56</div>`).join("");
const panel = (colour) => `<div style="margin: 20px; padding: 20px; border: 1px solid #ddd; background: ${colour}">Total</div>`;
const shapes = (rendering) => `<svg width="400" height="200" shape-rendering="${rendering}">
  <circle cx="80" cy="80" r="50" fill="#1a56db"/><path d="M150 20L300 140L380 30" fill="none" stroke="black" stroke-width="2"/></svg>`;
const glyphs = (side) => FONTS.map((font) => `<div style="${font}; display: flex; height: ${CELL}px">
  ${LOOKALIKES.slice(side.from, side.to).map((pair) => `<span style="width: ${CELL}px">${pair[side.at]}</span>`).join("")}</div>`).join("");
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("");
const banner = `<div style="height: 48px; background: #fde047">Sale ends today</div>`;
const orders = (count) => lines(count, (at) => `<p>Order ${at * 37} was sent on day ${at}</p>`);
const menu = lines(9, (at) => `<p>Section ${at}</p>`);
const fixedSidebar = (top) => `<nav style="position: fixed; inset: 0 auto 0 0; width: 120px; background: #123; color: white">${menu}</nav>
  <main style="margin-left: 120px; display: flow-root">${top}${orders(20)}</main>`;
const columns = (top) => `<header style="height: 40px; background: #eee">Shop</header>
  <div style="display: flex"><main style="flex: 1">${top}${orders(16)}</main><nav style="width: 120px; background: #dde">${menu}</nav></div>
  <footer style="padding: 20px; background: #123; color: white">Terms, privacy, contact and a good many other words to fill the line</footer>`;
const scroller = (top) => `<div style="height: 100vh; overflow: hidden">${fixedSidebar(top)}</div>`;

const list = (ids) => ids.map((id) => `<div style="height: 40.5px; box-sizing: border-box; border-bottom: 1px solid #ccc">
  <span style="float: right; margin-top: 3.25px">Open</span>Ticket ${id * 7919}</div>`).join("");

const PAIRS = {
  "fractional-rows": [list([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]), list([1, 3, 4, 5, 6, 7, 8, 9, 10, 11])],
  "quarter-pixel": [text(""), text("text-indent: 0.25px")],
  "half-pixel": [text(""), text("text-indent: 0.5px")],
  smoothed: [shapes("crispEdges"), shapes("auto")],
  "whole-pixel": [text(""), text("text-indent: 1px")],
  panel: [panel("white"), panel("#f5f5f5")],
  recoloured: [`<p style="color: #637c95">Total</p>`, `<p style="color: #4d6174">Total</p>`],
  "glyphs-1": [0, 1].map((at) => glyphs({ from: 0, to: 5, at })),
  "glyphs-2": [0, 1].map((at) => glyphs({ from: 5, at })),
  banner: [orders(20), banner + orders(20)],
  "fixed-sidebar": [fixedSidebar(""), fixedSidebar(banner)],
  columns: [columns(""), columns(banner)],
  scroller: [scroller(""), scroller(banner)],
};

let outcome;
const said = (name) => (outcome.regions[`${name}.png`] ?? []).map((region) => region.explanation);

before(async () => {
  const space = workspace();
  const executablePath = execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--font-render-hinting=none", "--enable-font-subpixel-positioning"] });
  try {
    const page = await browser.newPage({ viewport: { width: 480, height: 400 } });
    for (const [name, pair] of Object.entries(PAIRS)) {
      for (const [side, folder] of ["before", "after"].entries()) {
        await page.setContent(`<!doctype html><body style="margin: 0; font: 14px/20px sans-serif">${pair[side]}`);
        space.write(`${folder}/${name}.png`, await page.screenshot({ fullPage: true }));
      }
    }
  } finally {
    await browser.close();
  }
  await space.cli(["diff", "before", "after", "--out", "strict", "--no-report", "--include-antialiasing"]);
  assert.deepEqual(space.json("strict/diff.json").passed, [], "every pair must differ in its pixels");
  await space.cli(["diff", "before", "after", "--out", "out", "--no-report"]);
  outcome = space.json("out/diff.json");
});

test("anti-aliasing and shifts of a fraction of a pixel are ignored, and nothing else is", () => {
  assert.deepEqual(outcome.passed, ["half-pixel.png", "quarter-pixel.png", "smoothed.png"]);
});

test("a white panel that turns #f5f5f5 and a word that goes from #637c95 to #4d6174 are one change each", () => {
  assert.deepEqual(said("panel"), ["438 x 60 px changed"]);
  assert.equal(said("recoloured").length, 1);
});

test("every character that is swapped for its lookalike is seen", () => {
  assert.equal(said("glyphs-1").length + said("glyphs-2").length, FONTS.length * LOOKALIKES.length);
});

test("a row of a fractional height is one change, though the rows below it round differently", () => {
  assert.match(said("fractional-rows").join(), /^4[01] px removed$/);
});

for (const name of ["banner", "fixed-sidebar", "columns", "scroller"]) {
  test(`an inserted banner is one change: ${name}`, () => assert.deepEqual(said(name), ["48 px inserted"]));
}
