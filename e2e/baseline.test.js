import assert from "node:assert/strict";
import { test } from "node:test";
import { condition, downloadJson, namespace, quick, review } from "./support/index.js";

test("a restyled shop fails the gate until it is approved, with no new capture, and then stays passed", async (t) => {
  const ns = await namespace(t, "baseline");
  const url = await ns.shop("clean");
  const first = await ns.run(review({ capture: quick(url), gate: { failOnChange: true } }, "shop"));
  assert.equal(first.status.verdict, "pass", JSON.stringify(first.status.topFindings ?? first.status.error));

  await ns.shop("restyled");
  const changed = await ns.finished("shop", { run: 2 });
  assert.deepEqual([changed.status.run, changed.status.verdict], [2, "fail"]);
  const { issues } = await downloadJson(changed, "run");
  assert.deepEqual([...new Set(issues.map((issue) => issue.rule))], ["visual-change"]);
  assert.match(JSON.stringify(issues), /#2f5d50 to #8a3b22/);
  assert.match(JSON.stringify(issues), /inserted, 48 px/);
  const { reloads = [] } = await downloadJson(changed, "manifest");
  assert.ok(reloads.length, "a page that differs from its baseline is loaded again");

  const approval = await ns.sightline(["approve", "shop"]);
  assert.equal(approval.code, 0, approval.stderr);
  const approved = await ns.get("acceptancereview", "shop");
  assert.deepEqual([approved.status.run, approved.status.verdict, condition(approved, "Ready").status], [2, "pass", "True"]);
  assert.deepEqual(approved.status.snapshot, changed.status.snapshot);
  assert.equal((await downloadJson(approved, "run")).verdict, "pass");

  const again = await ns.sightline(["start", "shop", "--wait"]);
  assert.equal(again.code, 0, again.stdout + again.stderr);
  const { status } = await ns.get("acceptancereview", "shop");
  assert.deepEqual([status.run, status.verdict], [3, "pass"]);
});
