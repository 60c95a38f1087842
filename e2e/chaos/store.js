// A changed page is reviewed again and again while the store under it is damaged and lost. No run may pass.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inOperator, namespace, quick, review } from "../support/index.js";

/** A script that runs in the review's folder, and how the next run must end. */
const DAMAGE = [
  ["truncate --size 9 history/* issues/* runs/*/* snapshots/* claims/*/*; echo x | tee runs/.DS_Store runs/Thumbs.db", "fail"],
  ["rm -r runs history ../titles", "fail"],
  ["mv baseline ../lost", "BaselineMissing"],
  ["mv ../lost baseline", "fail"],
  ["truncate --size 9 blobs/*", "BaselineMissing"],
  ["rm -r ../../_marks ../uid-*", "BaselineMissing"],
];

test("no damage to the store lets a change pass, or keeps a review from starting again", async (t) => {
  const ns = await namespace(t, "damage");
  const spec = { capture: quick(await ns.shop("clean")), gate: { failOnChange: true } };
  const { status } = await ns.run(review(spec, "shop"));
  await ns.shop("restyled");
  assert.equal((await ns.finished("shop", { run: 2 })).status.verdict, "fail");

  const ending = async (changes) => {
    const { verdict, error } = (await ns.run(review({ ...spec, ...changes }, "shop"))).status;
    return verdict ?? error.reason;
  };
  for (const [script, expected] of DAMAGE) {
    await inOperator(`set -e; cd /var/lib/sightline/${ns.name}/${status.home.folder}; ${script}`);
    // Its status would say where its history is.
    if (script.includes("titles")) await ns.kubectl(["delete", "acceptancereview", "shop"]);
    assert.equal(await ending({ revision: script }), expected, script);
  }
  assert.deepEqual([await ending({ baseline: { compareTo: "None" } }), await ending({ baseline: { compareTo: "Approved" } })], ["pass", "pass"]);
});
