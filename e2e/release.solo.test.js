// The packaged chart through its life: install, upgrade, uninstall and install again.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  CHART, RELEASE, SYSTEM, artifact, download, eventually, helm, install, kubectl, namespace, quick, releaseValues, review, workspace,
} from "./support/index.js";

const original = await releaseValues();
after(() => install(original));
const [served, ignored] = await Promise.all([namespace({ after }, "served"), namespace({ after }, "ignored")]);
const url = await served.shop("clean");
const archive = (await helm(["package", CHART, "--destination", workspace().dir])).match(/\S+\.tgz/)[0];

const jobs = {
  ...original.jobs,
  labels: { team: "web" },
  annotations: { "example.com/cost": "qa" },
  nodeSelector: { "kubernetes.io/os": "linux" },
  tolerations: [{ key: "browsers", operator: "Exists" }],
  imagePullSecrets: [{ name: "registry" }],
};
const values = { ...original, jobs, watchNamespaces: [served.name], externalUrl: "https://sightline.example.com" };
let finished;

test("an upgrade puts back a CRD that has drifted, and narrows the operator to a list of namespaces", async () => {
  const names = ["get", "crd", "acceptancereviews.sightline.dev", "--output", "jsonpath={.spec.names.shortNames}"];
  await kubectl(["patch", "crd", "acceptancereviews.sightline.dev", "--type", "merge", "--patch", '{"spec":{"names":{"shortNames":["old"]}}}']);
  await install(values, archive);
  assert.equal(await kubectl(names), '["arev"]');

  await ignored.apply(review({ capture: quick(url) }, "shop"));
  finished = await served.run(review({ capture: quick(url) }, "shop"));
  assert.equal(finished.status.verdict, "pass");
  assert.equal((await ignored.get("acceptancereview", "shop")).status.observedGeneration, -1);
  await ignored.kubectl(["delete", "acceptancereview", "shop"]);
  await assert.rejects(ignored.kubectl(["get", "jobs", "--as", `system:serviceaccount:${SYSTEM}:${RELEASE}`]), /forbidden/);
});

test("the values reach the Jobs' pods and the links", async () => {
  assert.match(artifact(finished, "report").url, /^https:\/\/sightline\.example\.com\/artifacts\//);
  const pods = await served.list("pods", "app.kubernetes.io/name=sightline-worker,team=web");
  assert.equal(pods.length, 2);
  for (const { metadata, spec } of pods) {
    assert.equal(metadata.annotations["example.com/cost"], "qa");
    assert.deepEqual([spec.nodeSelector, spec.tolerations[0], spec.imagePullSecrets], [jobs.nodeSelector, ...jobs.tolerations, jobs.imagePullSecrets]);
    assert.equal(spec.containers[0].resources.requests.cpu, "10m");
  }
});

test("uninstalling leaves only the CRDs and the volume, so a new install serves the old links and reruns nothing", async () => {
  await helm(["uninstall", RELEASE, "--namespace", SYSTEM, "--cascade=foreground", "--wait"]);
  const kinds = "crds,pvc,deployments,services,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings";
  const left = () => kubectl(["get", kinds, "--all-namespaces", "--selector", "app.kubernetes.io/name=sightline", "--output", "jsonpath={.items[*].kind}"]);
  await eventually("the rest to go", async () => (await left()) === "CustomResourceDefinition CustomResourceDefinition PersistentVolumeClaim");

  // With no operator, a release is certain to go unnoticed for as long as the test looks.
  const wait = async () => (await served.sightline(["wait", "shop", "--timeout", "1s"])).code;
  const annotations = (value) => ({ spec: { paused: Boolean(value), template: { metadata: { annotations: value } } } });
  assert.equal(await wait(), 0);
  await served.patch("deployment", "shop", annotations({ release: "2" }));
  assert.equal(await wait(), 2, "the stored pass is of the template before");
  await served.patch("deployment", "shop", annotations(null));

  await install(values, archive);
  await download(finished, "report");
  await served.patch("acceptancereview", "shop", { spec: { keepRuns: 5 } });
  assert.equal((await served.finished("shop")).status.run, 1);
});
