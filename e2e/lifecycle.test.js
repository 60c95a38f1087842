// One review from creation to deletion. Each test goes on from the one before it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { artifact, download, downloadJson, eventually, fetchOperator, namespace, quick, review } from "./support/index.js";

const ns = await namespace({ after }, "lifecycle");
const kind = "acceptancereview";
const name = `${"long.".repeat(50)}est`;
const resource = review({ capture: quick(await ns.shop()), keepRuns: 1 }, name);
resource.metadata.labels = { "app.kubernetes.io/instance": "tracked" };
resource.metadata.annotations = { "argocd.argoproj.io/tracking-id": "tracked" };

const statusOf = async (url) => (await fetchOperator(url, { method: "HEAD" })).status;
let first;

test("a review with a name of 253 characters reaches a verdict, and its Events tell the story", async () => {
  assert.equal(name.length, 253);
  first = await ns.run(resource);
  assert.deepEqual([first.status.run, first.status.verdict, first.status.scores[0].reviewer], [1, "pass", "inspector"]);
  const manifest = await downloadJson(first, "manifest");
  assert.equal((await download(first, manifest.shots[0].file)).toString("latin1", 1, 4), "PNG");
  await eventually("the Events", async () => /Started[^]*Captured[^]*JobCreated[^]*Passed/.test(await ns.kubectl(["describe", kind, name])));
});

test("its children carry nothing that a GitOps tool tracks", async () => {
  const children = await ns.list("visualcaptures,jobs,pods", "sightline.dev/owner");
  assert.deepEqual(children.map((child) => child.kind).sort(), ["Job", "Job", "Pod", "Pod", "VisualCapture"]);
  assert.doesNotMatch(JSON.stringify(children), /tracked/);
});

test("cleaning up its Jobs and applying it again start nothing, and an edit of the gate takes no new snapshot", async () => {
  await ns.kubectl(["delete", "jobs", "--all", "--cascade=foreground"]);
  await ns.apply(resource);
  await ns.patch(kind, name, { spec: { gate: { failOn: "low" } } });
  const { status, metadata } = await ns.finished(name);
  assert.deepEqual([status.run, status.snapshot, metadata.generation], [2, first.status.snapshot, 2]);
  assert.deepEqual(await ns.list("jobs", "app.kubernetes.io/component=capture"), []);
});

test("keepRuns prunes an old run and its Job, and keeps the baseline", async () => {
  const second = await ns.get(kind, name);
  await ns.annotate(kind, name, "sightline.dev/run", JSON.stringify({ label: "after-pruning" }));
  const third = await ns.finished(name, { run: 3 });
  assert.match(third.status.snapshot.name, /-after-pruning$/);
  await eventually("run 2 to be pruned", async () => (await statusOf(artifact(second, "report").url)) === 404);
  await eventually("its Job to go", async () => (await ns.list("jobs", "app.kubernetes.io/component=review")).length === 1);
  await download(first, (await downloadJson(first, "manifest")).shots[0].file);
  assert.deepEqual(third.status.history.map(({ run, verdict }) => [run, verdict]), [[3, "pass"], [2, "pass"], [1, "pass"]]);
});

test("deleting it removes its capture and its Jobs, and in time its artifacts", async () => {
  await ns.kubectl(["delete", kind, name]);
  await eventually("its children to go", async () => (await ns.list("visualcaptures,jobs,pods", "sightline.dev/owner")).length === 0);
  await eventually("its artifacts to go", async () => (await statusOf(artifact(first, "report").url)) === 404);
});
