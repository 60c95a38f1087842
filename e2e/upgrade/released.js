// The released version itself makes runs and an approval. Then this checkout takes over, and the release's backup is
// restored into a new installation.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Namespace, RELEASE, SYSTEM, download, downloadJson, helm, inOperator, kubectl, namespace, quick, review, run } from "../support/index.js";

const released = process.env.RELEASED ?? assert.fail("RELEASED must name a built checkout of the release; `make test-upgrade` makes one");
const kind = "acceptancereview";
const withNewVolume = async () => {
  await helm(["uninstall", RELEASE, "--namespace", SYSTEM, "--wait"]);
  await kubectl(["delete", "pvc", RELEASE, "--namespace", SYSTEM]);
};

test("an approved baseline still blocks a change after an upgrade, and after a restore", async (t) => {
  await withNewVolume();
  await run("env", ["--chdir", released, `SIGHTLINE=${released}/target/debug/sightline`, "scripts/deploy", "--values", "e2e/values.yaml"]);

  const ns = await namespace(t, "upgrade");
  const shop = (revision) => review({ capture: quick("http://shop"), gate: { failOnChange: true }, revision }, "shop");
  await ns.shop("clean");
  await ns.run(shop("v1"));
  await ns.shop("restyled");
  assert.equal((await ns.run(shop("v2"))).status.verdict, "fail");
  await ns.annotate(kind, "shop", "sightline.dev/approve", "latest");
  const approved = await ns.until(kind, "shop", ({ status }) => status.approval?.phase === "Applied");
  assert.deepEqual([approved.status.verdict, approved.status.home], ["pass", undefined]);
  const backup = await inOperator(`tar --create --directory /var/lib/sightline ${ns.name} | base64`);

  await run("scripts/deploy", ["--values", "e2e/values.yaml"]);
  const { status } = await ns.until(kind, "shop", (resource) => resource.status.home);
  assert.deepEqual([status.run, status.verdict, status.home.baselineVersion], [approved.status.run, "pass", 2]);
  await download(approved, "report");

  const assertBlocked = async (finished) => {
    assert.equal(finished.status.verdict, "fail", JSON.stringify(finished.status.error));
    assert.match((await downloadJson(finished, "run")).comparison.baseline, /approved/);
  };
  await ns.kubectl(["delete", kind, "shop"]);
  await ns.shop("clean");
  await assertBlocked(await ns.run(shop("v3")));

  await kubectl(["delete", "namespace", ns.name]);
  await withNewVolume();
  await run("scripts/deploy", ["--values", "e2e/values.yaml"]);
  await inOperator("base64 --decode | tar --extract --directory /var/lib/sightline", { input: backup });
  await Namespace.ensure(ns.name);
  await ns.shop("clean");
  assert.equal((await ns.run(shop("v3"))).status.error?.reason, "BaselineMissing");
  await inOperator(`sightline store hand-over ${ns.name}`);
  await assertBlocked(await ns.finished("shop", { run: approved.status.run + 1 }));
});
