// `sightline diff` on files.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { workspace } from "../support/sightline.js";
import { KINDS, marks, png } from "./png.js";

const ramp = (x, y) => (x * 5 + y) % 200;
const blotted = (x, y) => (x >= 10 && x < 14 && y >= 20 && y < 23 ? 255 : ramp(x, y));

/** Compares `files`, which gives each name's `[before, after]`. */
async function diff(files, args = [], space = workspace()) {
  for (const [side, folder] of ["before", "after"].entries()) {
    mkdirSync(space.path(folder), { recursive: true });
    for (const [name, pair] of Object.entries(files)) if (pair[side]) space.write(`${folder}/${name}`, pair[side]);
  }
  const result = await space.cli(["diff", "before", "after", "--out", "out", ...args]);
  return { ...result, space, json: existsSync(space.path("out/diff.json")) && space.json("out/diff.json") };
}

test("files are changed, new, deleted or passed, and a change is marked where it is", async () => {
  const { code, stdout, json, space } = await diff({
    "shop/päge 1.PNG": [png(ramp), png(blotted)],
    "new.png": [null, png(ramp)],
    "gone.png": [png(ramp), null],
    "same.png": [png(ramp), png(ramp)],
    "notes.txt": ["one", "two"],
    "._same.png": ["attributes", null],
  });
  assert.equal(code, 1);
  assert.deepEqual([json.changed, json.new, json.deleted, json.passed], [["shop/päge 1.PNG"], ["new.png"], ["gone.png"], ["same.png"]]);
  assert.deepEqual(json.regions["shop/päge 1.PNG"].map((region) => region.after), [{ x: 10, y: 20, width: 4, height: 3 }]);
  assert.match(stdout, /1 changed, 1 new, 1 deleted, 1 passed/);
  const marked = marks(space.path("out/diff/shop/päge 1.PNG"));
  assert.deepEqual([marked(10, 20), marked(13, 22), marked(14, 22), marked(30, 5)], [true, true, false, false]);
  assert.match(space.text("out/report.html"), /päge 1\.PNG/);
});

test("every kind of PNG gives the same result as plain RGB", async () => {
  const forms = Object.keys(KINDS).flatMap((kind) => [{ kind }, { kind, interlaced: true }]);
  const pairs = (shade) => Object.fromEntries(forms.map((form, at) => [`${at}.png`, [png(ramp), png(shade, form)]]));
  const same = await diff(pairs(ramp), ["--threshold", "0"]);
  assert.deepEqual([same.code, same.json.passed.length], [0, forms.length], same.stdout + same.stderr);
  const { json } = await diff(pairs(blotted));
  assert.deepEqual(Object.values(json.regions).map(([region]) => region.explanation), forms.map(() => "4 x 3 px changed"));
});

test("transparent differs from white and from black, but not by the colour that it hides", async () => {
  const clear = (shade) => png(() => shade, { kind: "rgba", alpha: 0 });
  const { json } = await diff({ "white.png": [png(() => 255), clear(255)], "black.png": [png(() => 0), clear(0)], "hidden.png": [clear(0), clear(255)] });
  assert.deepEqual([json.changed, json.passed], [["black.png", "white.png"], ["hidden.png"]]);
});

test("a corrupt or oversized image is a named error, even if both sides have it or only one", async () => {
  const good = png(ramp);
  const flipped = Buffer.from(good);
  flipped[60] ^= 0xff;
  const bad = { cut: good.subarray(0, -30), flipped, empty: Buffer.alloc(0), text: "<html>", huge: png(ramp, { claims: [20000, 20000] }) };
  const files = Object.entries(bad).flatMap(([name, file]) => [
    [`${name}-after.png`, [good, file]],
    [`${name}-both.png`, [file, file]],
    [`${name}-new.png`, [null, file]],
  ]);
  const { code, stderr, json } = await diff({ ...Object.fromEntries(files), "good.png": [good, good] });
  assert.deepEqual([code, json.passed, json.changed, json.new], [2, ["good.png"], [], []]);
  for (const [name] of files) assert.equal(json.errors[name].reason, name.startsWith("huge") ? "ImageTooLarge" : "InvalidImage");
  assert.match(stderr, /ImageTooLarge: after\/huge-after\.png: 20000 x 20000 pixels is past the limit of 100 million/);
});

test("thresholds let small differences pass", async () => {
  const files = { "a.png": [png(ramp), png(blotted)] };
  assert.equal((await diff(files, ["--max-changed-pixels", "12"])).code, 0);
  assert.equal((await diff(files, ["--max-changed-pixels", "11"])).code, 1);
  assert.equal((await diff({ "a.png": [png(() => 255), png(() => 245)] }, ["--threshold", "10"])).code, 0);
});

test("missing or empty folders are errors, and the output never lands on the input", async () => {
  const { code, stderr, space } = await diff({});
  assert.deepEqual([code, /no PNG files/.test(stderr)], [2, true]);
  assert.equal((await diff({ "a.png": [png(ramp), png(ramp)] }, [], space)).code, 0);
  assert.match((await space.cli(["diff", "before", "aftr", "--out", "out"])).stderr, /aftr is not a folder/);
  assert.deepEqual(readdirSync(space.path("out")), [], "the earlier pass is gone");
  for (const out of [".", "after"]) assert.match((await space.cli(["diff", "before", "after", "--out", out])).stderr, /a folder of its own/);
});

test("a file of the user's under a result's name is not overwritten", async () => {
  for (const name of ["report.html", "diff.json", "diff/a.png"]) {
    const space = workspace();
    for (const folder of ["before", "after", "out/diff"]) mkdirSync(space.path(folder), { recursive: true });
    space.write("before/a.png", png(ramp));
    space.write("after/a.png", png(blotted));
    space.write(`out/${name}`, "mine");
    const { code } = await space.cli(["diff", "before", "after", "--out", "out"]);
    assert.deepEqual([code, space.text(`out/${name}`)], [2, "mine"], name);
  }
});

test("a second comparison leaves nothing of the first, and follows links without looping", async () => {
  const { space } = await diff({ "a.png": [png(ramp), png(blotted)] });
  space.write("out/mine.txt", "kept");
  rmSync(space.path("after/a.png"));
  symlinkSync("../before/a.png", space.path("after/a.png"));
  symlinkSync(".", space.path("after/loop"));
  const { code, json } = await diff({}, ["--no-report"], space);
  assert.deepEqual([code, json.passed], [0, ["a.png"]]);
  assert.deepEqual(["diff/a.png", "report.html", "mine.txt"].map((name) => existsSync(space.path("out", name))), [false, false, true]);
});

test("an image of another kind that differs is never a pass", async () => {
  const { code, json } = await diff({ "same.jpg": ["one", "one"], "other.jpg": ["one", "two"] });
  assert.deepEqual([code, json.passed, Object.keys(json.errors)], [2, ["same.jpg"], ["other.jpg"]]);
});
