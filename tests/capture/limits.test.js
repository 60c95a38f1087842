// Captures and pages that are too large.
import assert from "node:assert/strict";
import { test } from "node:test";
import { site } from "../support/site.js";
import { bare, take } from "./support.js";

test("too many shots and too large a window are refused before the target is asked anything", async () => {
  const { url, requests } = await site({});
  const instances = Array.from({ length: 50 }, (_, number) => ({ label: `i${number}` }));
  const pages = Array.from({ length: 70 }, (_, number) => ({ name: `p${number}`, path: "/", instances, scrollPositions: [0, "50%"] }));
  const many = await take(url, { pages, colorSchemes: ["light", "dark"] });
  assert.match(many.manifest.error.message, /would take 21000 shots, and the limit is 20000/);
  const large = await take(url, { viewports: [{ name: "wall", width: 7680, height: 4320, scale: 2 }] });
  assert.match(large.manifest.error.message, /viewport wall would be 15360x8640 image pixels, and the limit is 8000 across/);
  assert.deepEqual([many.code, large.code, requests], [2, 2, []]);
});

test("a page with too many elements fails by itself, and one that is too wide is cut with a note", async () => {
  const { url } = await site({ "/": bare(`<div style="width: 9000px; height: 10px"></div>`), "/huge": bare(`<div hidden>${"<p></p>".repeat(200_001)}</div>`) });
  const run = await take(url, { pages: [{ name: "wide", path: "/" }, { name: "huge", path: "/huge" }] });
  assert.deepEqual([run.failure("huge").reason, run.picture("wide").width], ["PageTooLarge", 8000]);
  assert.match(run.failure("huge").message, /200008 elements, and the limit is 200000/);
  assert.match(run.manifest.notes[0], /wide--small was cut to 8000x600/);
});

test("CEL that would run for hours ends the capture, and is not tried again", async () => {
  const { url, requests } = await site({ "/": bare(""), "/numbers": JSON.stringify(Array(5000).fill(1)) });
  const requires = [{ path: "/numbers", expression: "body.all(a, body.all(b, body.all(c, a == c)))" }];
  const { code, manifest } = await take(url, { target: { url, requires } });
  assert.deepEqual([code, manifest.error.reason], [2, "ExpressionTooCostly"]);
  assert.equal(requests.filter((request) => request.url === "/numbers").length, 1);
});
