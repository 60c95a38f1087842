// The examples for Argo CD, Flux and Argo Rollouts, against the statuses of one real review.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { argoHealth, fluxHealth } from "./support/delivery.js";
import { images, isFinished, namespace, quick, readYaml } from "./support/index.js";

const ns = await namespace({ after }, "gitops");
const flux = await fluxHealth({ after }, ns);
await ns.shop("clean");
// As with a Rollout's preview, the operator cannot tell what serves this.
const url = await ns.address("shop");

const [analysis, example, ...access] = readYaml("examples/argo-rollouts/analysis.yaml");
const { name } = example.metadata;
const pages = [{ name: "home", path: "/" }, { name: "cart", path: "/cart" }];

const WAITING = ["Progressing", "inProgress"];
const GOOD = ["Healthy", "current"];
const BAD = ["Degraded", "failed"];
const health = (resource) => Promise.all([argoHealth(resource), flux(resource)]);

/** The review as the API server returns it from an edit, before the operator has seen that. */
const edit = async (patch) => JSON.parse(await ns.kubectl(["patch", "arev", name, "--type", "merge", "--patch", JSON.stringify(patch), "--output", "json"]));

/** Resolves to the finished run `number`, having checked that both tools wait through each status on the way. */
async function follow(number) {
  const unfinished = [];
  const finished = await ns.until("arev", name, (now) => {
    if (!["Completed", "Failed"].includes(now.status.phase)) unfinished.push(now);
    return isFinished(now) && now.status.run === number;
  });
  assert.ok(unfinished.length > 0);
  for (const resource of unfinished) assert.deepEqual(await health(resource), WAITING, JSON.stringify(resource.status));
  return finished;
}

test("a new review is waited for, and is healthy once it has passed", async () => {
  const input = JSON.stringify({ ...example, spec: { capture: quick(url, { pages }), revision: "v1", gate: { newOnly: true } } });
  assert.deepEqual(await health(JSON.parse(await ns.kubectl(["create", "--filename", "-", "--output", "json"], { input }))), WAITING);
  assert.deepEqual(await health(await follow(1)), GOOD);
  assert.equal(await argoHealth((await ns.list("visualcaptures"))[0]), "Healthy");
});

test("the Argo Rollouts Job, with only the example's rights, fails on a broken preview despite the last pass", async () => {
  await ns.shop("broken");
  const { spec } = analysis.spec.metrics[0].provider.job;
  spec.template.spec.containers[0].image = (await images()).operator;
  await ns.apply(access, { apiVersion: "batch/v1", kind: "Job", metadata: { name: "analysis" }, spec });
  assert.deepEqual(await health(await follow(2)), BAD);

  await ns.until("job", "analysis", ({ status }) => status.failed || status.succeeded);
  const [pod] = await ns.list("pods", "job-name=analysis");
  assert.equal(pod.status.containerStatuses[0].state.terminated.exitCode, 1, await ns.kubectl(["logs", "job/analysis"]));
});

test("an old failure does not condemn a new revision, even while that is suspended", async () => {
  assert.deepEqual(await health(await edit({ spec: { revision: "v2", suspend: true } })), WAITING);
  const suspended = await ns.until("arev", name, (now) => now.status.observedGeneration === now.metadata.generation);
  assert.deepEqual(await health(suspended), ["Suspended", "inProgress"]);
});

test("a pass of only some pages does not make a failing review healthy", async () => {
  await ns.shop("clean");
  await edit({ spec: { revision: "v1" } });
  await ns.until("arev", name, (now) => now.status.observedGeneration === now.metadata.generation);
  await edit({ metadata: { annotations: { "sightline.dev/run": '{"pages":["cart"]}' } }, spec: { suspend: false } });
  const partial = await follow(3);
  assert.deepEqual([partial.status.verdict, partial.status.partial], ["pass", true]);
  assert.deepEqual(await health(partial), BAD);
  assert.equal((await ns.sightline(["wait", name, "--revision", "v1"])).code, 1);
});

test("approving the failed whole run opens the gate after that partial run, and wait waits for it", async () => {
  await ns.annotate("arev", name, "sightline.dev/approve", JSON.stringify({ run: 2, acceptFindings: true }));
  const { code, stdout, stderr } = await ns.sightline(["wait", name, "--revision", "v1"]);
  assert.equal(code, 0, stdout + stderr);
  const approved = await ns.get("arev", name);
  assert.deepEqual([approved.status.run, await health(approved)], [3, GOOD]);
});
