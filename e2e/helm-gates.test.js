// examples/helm-hook through four releases: an old pass admits nothing, and an old failure blocks nothing.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ONE_VIEWPORT, attempt, images, namespace } from "./support/index.js";

const ns = await namespace({ after }, "helm");
const shared = { sightlineImage: (await images()).operator, capture: { viewports: ONE_VIEWPORT, evidence: ["layout"] } };

/** Resolves to Helm's outcome, and the review's status at the moment that Helm returned. */
async function release(values) {
  const args = ["upgrade", "--install", "shop", "examples/helm-hook", "--namespace", ns.name, "--wait", "--timeout", "4m", "--values", "-"];
  const outcome = await attempt("helm", args, { input: JSON.stringify({ ...shared, ...values }) });
  const { status } = await ns.get("acceptancereview", "shop");
  return { ...outcome, seen: [outcome.code, status.revision, status.verdict] };
}

test("the hook lets a clean shop install", async () => {
  const { seen, stderr } = await release({ gate: "hook", variant: "clean" });
  assert.deepEqual(seen, [0, "release-1", "pass"], stderr);
});

test("the hook fails `helm upgrade --wait` on the broken shop, and its log says why", async () => {
  const { seen, stderr } = await release({ gate: "hook", variant: "broken" });
  assert.deepEqual(seen, [1, "release-2", "fail"], stderr);
  assert.match(stderr, /post-upgrade hooks failed/);
  assert.match(await ns.kubectl(["logs", "job/shop-gate"]), /VIS-\d+/);
});

test("with no hook, --wait fails by the conditions, though the review was ready before", async () => {
  const { seen, stderr } = await release({ gate: "conditions", variant: "broken" });
  assert.deepEqual(seen, [1, "release-3", "fail"], stderr);
  assert.match(stderr, /AcceptanceReview/);
});

test("that failure does not block the release that repairs it", async () => {
  const { seen, stderr } = await release({ gate: "conditions", variant: "clean" });
  assert.deepEqual(seen, [0, "release-4", "pass"], stderr);
});
