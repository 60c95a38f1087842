// A shared profile and a borrowed baseline on a laptop.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ONE_VIEWPORT, resource, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

const profile = resource("ReviewProfile", { capture: { viewports: ONE_VIEWPORT, evidence: ["layout"] }, gate: { failOnChange: true } }, "web");
const profiles = [{ name: "web" }];
const noCluster = { env: { KUBECONFIG: "absent", KUBERNETES_SERVICE_HOST: undefined } };

test("a change that is approved on a branch passes on main, and going back only warns", async () => {
  const names = ["checkout-address", "checkout-payment", "checkout-summary"];
  const routes = names.flatMap((name) => ["Basket", "Cart"].map((word) => [`/${word}/${name}`, page(`<h2>${name}</h2><p>${word}</p>`)]));
  const [space, { url }] = [workspace(), await site(Object.fromEntries(routes))];
  const run = (name, word, baseline) => {
    const pages = names.map((one) => ({ name: one, path: `/${word}/${one}` }));
    return space.run([review({ profiles, capture: { target: { url }, pages }, baseline }, name), profile]);
  };
  assert.equal((await run("main", "Basket")).code, 0);
  await space.cli(["approve", "main"], noCluster);
  const proposed = await run("branch", "Cart", { review: "main" });
  assert.equal(proposed.code, 1, proposed.stderr);
  assert.match(proposed.stdout, /Approve: sightline approve branch --run 1\nUNAPPROVED branch run 1: waiting for approval/);

  assert.deepEqual((await space.cli(["findings", "branch"], noCluster)).stdout.match(/checkout-\w+/g), names);
  assert.match((await space.cli(["approve", "branch"], noCluster)).stdout, /main will accept the change to 3 screenshots/);
  assert.equal((await run("main", "Cart")).run.verdict, "pass");
  const back = await run("main", "Basket");
  assert.deepEqual([back.code, back.run.verdict], [0, "warn"]);
  assert.match(back.stdout, /3 changed screenshots are back as in run 1/);
});
