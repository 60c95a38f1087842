// The packaged chart through its life: install, upgrade, uninstall, install again, and restore a backup of the released version.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { root } from "../tests/support/sightline.js";
import {
  CHART, Namespace, RELEASE, SYSTEM, artifact, download, downloadJson, eventually, helm, inOperator, install, kubectl, namespace, quick, readYaml, releaseValues, review, workspace,
} from "./support/index.js";

const original = await releaseValues();
after(() => install(original));
const [served, ignored] = await Promise.all([namespace({ after }, "served"), namespace({ after }, "ignored")]);
const [backedUp] = readYaml("tests/stored/1/acceptancereview.json");
const restored = await Namespace.ensure(backedUp.metadata.namespace);
after(() => kubectl(["delete", "namespace", restored.name, "--wait=false"]));
const url = await served.shop("clean");
const archive = (await helm(["package", CHART, "--destination", workspace().dir])).match(/\S+\.tgz/)[0];

const jobs = {
  ...original.jobs,
  labels: { team: "web" },
  annotations: { "example.com/cost": "qa" },
  nodeSelector: { "kubernetes.io/os": "linux" },
  tolerations: [{ key: "browsers", operator: "Exists" }],
  imagePullSecrets: [{ name: "registry" }],
  env: [{ name: "NO_PROXY", value: "example.com" }],
  volumes: [{ name: "company", emptyDir: {} }],
  volumeMounts: [{ name: "company", mountPath: "/etc/company" }],
};
const values = { ...original, jobs, watchNamespaces: [served.name, restored.name], externalUrl: "https://sightline.example.com" };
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
    assert.deepEqual([spec.containers[0].env.find(({ name }) => name === "NO_PROXY"), spec.containers[0].volumeMounts.at(-1)], [...jobs.env, ...jobs.volumeMounts]);
    assert.equal(spec.containers[0].resources.requests.cpu, "10m");
  }
});

test("uninstalling leaves only the CRDs and the volume, so a new install serves the old links and reruns nothing", async () => {
  // For the next test: the volume gets what the released version stored.
  const input = execFileSync("tar", ["--create", "--directory", "tests/stored/1/cluster", restored.name], { cwd: root });
  await inOperator(`cd /var/lib/sightline && rm -rf ${restored.name} && tar --extract`, { input });
  await helm(["uninstall", RELEASE, "--namespace", SYSTEM, "--cascade=foreground", "--wait"]);
  const kinds = "crds,pvc,deployments,services,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings";
  const left = () => kubectl(["get", kinds, "--all-namespaces", "--selector", "app.kubernetes.io/name=sightline", "--output", "jsonpath={.items[*].kind}"]);
  await eventually("the rest to go", async () => (await left()) === `${"CustomResourceDefinition ".repeat(4)}PersistentVolumeClaim`);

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

test("after a restore, the released version's approved baseline shuts the gate, and once handed over it blocks a change", async () => {
  const capture = { ...backedUp.spec.capture, target: { url }, evidence: ["layout"] };
  const waiting = await restored.run(review({ ...backedUp.spec, capture }, "shop"));
  assert.deepEqual([waiting.status.error?.reason, waiting.status.history.map(({ run }) => run)], ["BaselineMissing", [1]]);

  assert.match(await inOperator("sightline store hand-over --all"), new RegExp(`${restored.name}: handed over name-shop`));
  const judged = await restored.finished("shop", { run: 3 });
  const { comparison, history } = await downloadJson(judged, "run");
  assert.deepEqual([judged.status.verdict, comparison.shots[0].state, history.map(({ run }) => run)], ["fail", "changed", [1, 2]]);
  assert.match(comparison.baseline, /run 2, approved/);
  assert.match(await inOperator("sightline store check"), /No damage was found/);
});
