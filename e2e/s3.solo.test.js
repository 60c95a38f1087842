// The operator on a real S3 server, as two replicas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { s3 } from "./support/apps.js";
import { SYSTEM, artifact, download, eventually, forward, kubectl, leader, namespace, operatorPods, reconfigure } from "./support/index.js";
import { reviewDjango } from "./support/main-job.js";

test("the main job works on S3, both replicas serve it, and it outlives the leader", async (t) => {
  const ns = await namespace(t, "s3");
  const { env, shell } = await s3(ns, "artifacts");
  await reconfigure(t, { replicas: 2, storage: { url: "s3://artifacts/reviews", env } });

  const finished = await reviewDjango(ns, "django-s3");
  const { url, digest } = artifact(finished, "run");
  assert.ok((await shell("fs.tree /buckets/artifacts/reviews\n")).includes(digest.split(":")[1]), "run.json is in the bucket");

  const pods = (await operatorPods()).map((pod) => pod.metadata.name);
  assert.equal(pods.length, 2);
  for (const pod of pods) {
    const response = await fetch((await forward(SYSTEM, `pod/${pod}`, 8080)) + new URL(url).pathname);
    assert.equal((await response.json()).verdict, finished.status.verdict, pod);
  }

  const first = await leader();
  await kubectl(["delete", "pod", pods.find((pod) => first.includes(pod)), "--namespace", SYSTEM, "--wait=false"]);
  await eventually("another leader", async () => !["", first].includes(await leader()));

  await ns.patch("acceptancereview", "admin", { spec: { gate: { failOn: "critical" } } });
  const { status } = await ns.finished("admin", { run: 2 });
  assert.deepEqual([status.phase, status.snapshot], ["Completed", finished.status.snapshot]);
  await download(finished, "report");
});
