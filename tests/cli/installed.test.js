import assert from "node:assert/strict";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

test("the binary alone reviews a page: it unpacks its driver into the user's cache", async () => {
  const [space, { url }] = [workspace(), await site({ "/": page("") })];
  const env = { SIGHTLINE_DRIVER_DIR: "", XDG_CACHE_HOME: space.path("cache") };
  const { code, run, stderr } = await space.run(review({ capture: { target: { url }, viewports: ONE_VIEWPORT } }), [], { env });
  assert.deepEqual([code, run?.verdict], [0, "pass"], stderr);
  assert.match(stderr, /Installing the browser driver/);
});
