import assert from "node:assert/strict";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { namespace, quick, review, workspace } from "./support/index.js";

test("the CLI starts, follows and reads a review through a certificate's kubeconfig", async (t) => {
  const [ns, space] = [await namespace(t, "cli"), workspace()];
  const cli = (...args) => ns.sightline(args, { cwd: space.dir });
  await ns.shop("broken");
  await ns.apply(review({ capture: quick(await ns.address("shop")), revision: "v1", baseline: { compareTo: "None" } }, "shop"));

  assert.equal((await cli("wait", "shop", "--revision", "v1")).code, 1);
  const stale = await cli("wait", "shop", "--revision", "v2", "--timeout", "1s");
  assert.deepEqual([stale.code, stale.stdout], [2, ""], "an older revision's verdict is no answer");
  const started = await cli("start", "shop", "--wait", "--label", "again");
  assert.equal(started.code, 1, started.stderr);
  assert.match(started.stderr, /Capturing/);
  assert.match(started.stdout, /Snapshot: \S+-again[^]*FAIL shop run 2: /);

  assert.match((await cli("status")).stdout, /shop +FAIL/);
  assert.match((await cli("status", "shpo")).stderr, /did you mean shop\?/);
  const issues = JSON.parse((await cli("findings", "shop", "--run", "1", "--blocking", "-o", "json")).stdout);
  assert.match((await cli("download", "shop", "--out", "saved")).stdout, /Saved \d+ files/);
  assert.deepEqual(space.json("saved/run.json").pass_if_fixed, issues.map(({ id }) => id));

  space.write("scores.csv", "date,inspector\n2020-01-02,55\n");
  assert.equal((await cli("history", "shop", "--import", "scores.csv")).stderr.includes("error"), false);
  assert.deepEqual(JSON.parse((await cli("history", "shop", "-o", "json")).stdout).map(({ run }) => run), [null, 1, 2]);

  const opening = cli("open", "shop", "--no-browser");
  t.after(() => opening.child.kill());
  const [address] = await once(createInterface(opening.child.stdout), "line");
  assert.equal(await (await fetch(address)).text(), space.text("saved/report.html"));

  const checks = JSON.parse((await cli("doctor", "-o", "json")).stdout);
  assert.deepEqual(checks.filter(({ state }) => state === "ok").map(({ name }) => name), ["browser", "storage", "cluster", "operator", "artifacts"]);

  await t.test("a waiver that comes with a release is judged on a new snapshot", async () => {
    await ns.shop("clean");
    await ns.patch("acceptancereview", "shop", { spec: { waivers: [{ rule: "contrast", reason: "known" }] } });
    const { status } = await ns.finished("shop");
    assert.deepEqual([status.run, status.verdict], [3, "pass"]);
  });

  await t.test("wait asks for a new run, since nothing ties that pass to what is deployed", async () => {
    await ns.shop("broken");
    const { code, stdout, stderr } = await cli("wait", "shop");
    assert.equal(code, 1, stderr);
    assert.match(stdout, /FAIL shop run 4: /);
  });
});
