// Profiles, and finding the local store. No browser captures anything.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { ONE_VIEWPORT, resource, review, root, workspace } from "../support/sightline.js";

const profile = resource("ReviewProfile", { capture: { viewports: ONE_VIEWPORT, evidence: ["layout"] }, gate: { failOnChange: true } }, "web");
const profiles = [{ name: "web" }];
const noCluster = { env: { KUBECONFIG: "absent", KUBERNETES_SERVICE_HOST: undefined } };

test("the settings in effect are printed as a review that is valid by itself", async () => {
  const space = workspace();
  const capture = { target: { url: "http://shop" }, pages: [{ name: "home", path: "/", viewports: ["small"] }] };
  space.write("shop.json", JSON.stringify(review({ profiles, capture, gate: { failOn: "low" } }, "shop")));
  space.write("profiles/web.json", JSON.stringify(profile));
  const { stdout } = await space.cli(["settings", "-f", "shop.json", "-f", "profiles"]);
  const { spec } = parse(stdout);
  assert.deepEqual([spec.capture.viewports, spec.gate.failOn, spec.gate.failOnChange], [ONE_VIEWPORT, "low", true]);
  assert.equal((await space.cli(["validate", "-"], { input: stdout })).code, 0);

  const [alone, nothingToRun, valid] = await Promise.all([["run", "shop.json"], ["run", "profiles"], ["validate", "profiles"]].map((args) => space.cli(args)));
  assert.deepEqual([alone.code, nothingToRun.code, valid.code], [2, 2, 0]);
  assert.match(alone.stderr, /ProfileNotFound: AcceptanceReview shop: ReviewProfile web does not exist/);
});

test("with no cluster, a command finds the store that a run left here, unless a flag names the cluster", async () => {
  const space = workspace();
  cpSync(join(root, "tests/stored/1/laptop"), space.path(".sightline"), { recursive: true });
  const [local, named] = await Promise.all([[], ["-n", "qa"]].map((flags) => space.cli(["status", "shop", ...flags], noCluster)));
  assert.match(local.stdout, /shop run 2: /);
  assert.match(named.stderr, /NoCluster/);
});
