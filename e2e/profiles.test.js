// What the API server does with profiles. No browser runs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { resource } from "../tests/support/sightline.js";
import { namespace, review } from "./support/index.js";

test("a review that has defaults written into it is refused a profile until it is replaced", async (t) => {
  const ns = await namespace(t, "profiles");
  const own = { suspend: true, capture: { target: { url: "http://shop" } } };
  const gate = { failOn: "high", minScore: 70, newOnly: false, failOnChange: false, enforce: true };
  const named = review({ ...own, profiles: [{ name: "web" }] }, "shop");
  await ns.apply(resource("ReviewProfile", { gate: { failOnChange: true } }, "web"), review({ ...own, gate, baseline: {}, keepRuns: 30 }, "shop"));
  await assert.rejects(ns.patch("acceptancereview", "shop", { spec: { profiles: named.spec.profiles, baseline: null } }), /gate.failOnChange is stored with its default/);

  await ns.until("acceptancereview", "shop", ({ status }) => status.phase === "Suspended" && status.home);
  await ns.kubectl(["replace", "--filename", "-"], { input: JSON.stringify(named) });
  const { stdout } = await ns.sightline(["settings", "shop", "-o", "json"]);
  assert.deepEqual(JSON.parse(stdout).spec.gate, { ...gate, failOnChange: true });
  await assert.rejects(ns.apply(resource("ReviewProfile", { capture: { target: { url: "http://other" } } }, "odd")), /url/);
});
