// What the chart renders, and the rights that it gives.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHART, RELEASE, SYSTEM, attempt, helm, kubectl, namespace, parseYaml, readYaml, run, workspace } from "./support/index.js";

async function render(values) {
  const input = JSON.stringify({ crds: { install: false }, ...values });
  return parseYaml(await helm(["template", "other", CHART, "--namespace", "default", "--values", "-"], { input }));
}

async function may(account, verb, resource, inNamespace) {
  const [kind, subresource = ""] = resource.split("/");
  const args = ["auth", "can-i", verb, kind, "--subresource", subresource, "--as", `system:serviceaccount:${account}`, "--namespace", inNamespace];
  return { yes: true, no: false }[(await attempt("kubectl", args)).stdout.trim()];
}

test("the operator can make Jobs, but cannot read Secrets or ConfigMaps, nor make pods", async () => {
  const asks = [["create", "jobs"], ["get", "secrets"], ["list", "secrets"], ["get", "configmaps"], ["create", "pods"]];
  const answers = await Promise.all(asks.map(([verb, resource]) => may(`${SYSTEM}:${RELEASE}`, verb, resource, "default")));
  assert.deepEqual(answers, [true, false, false, false, false]);
});

test("it may read logs unless the values forbid it", async () => {
  const readsLogs = async (values) => JSON.stringify(await render(values)).includes("pods/log");
  assert.deepEqual([await readsLogs({}), await readsLogs({ serverLogs: { enabled: false } })], [true, false]);
});

test("it may create Services only for environments, and Azure's identity brings its label", async () => {
  const creates = (documents) => documents.flatMap(({ rules }) => rules ?? []).some(({ resources, verbs }) => resources.includes("services") && verbs.includes("create"));
  const documents = await render({ environments: { enabled: false }, serviceAccount: { annotations: { "azure.workload.identity/client-id": "1" } } });
  assert.deepEqual([creates(await render({})), creates(documents)], [true, false]);
  assert.equal(documents.find(({ kind }) => kind === "Deployment").spec.template.metadata.labels["azure.workload.identity/use"], "true");
});

test("the built-in view role reads reviews, edit also writes them, and neither can forge a status", async (t) => {
  const ns = await namespace(t, "roles");
  const asks = [["list", "acceptancereviews"], ["create", "acceptancereviews"], ["patch", "acceptancereviews/status"]];
  for (const [role, expected] of [["view", [true, false, false]], ["edit", [true, true, false]]]) {
    await ns.kubectl(["create", "rolebinding", role, "--clusterrole", role, "--serviceaccount", `${ns.name}:${role}`]);
    assert.deepEqual(await Promise.all(asks.map(([verb, resource]) => may(`${ns.name}:${role}`, verb, resource, ns.name))), expected);
  }
});

test("values that cannot work are refused by name", async () => {
  await assert.rejects(render({ watchNamespace: ["a"] }), /watchNamespace/);
  await assert.rejects(render({ externalUrl: "https://example.com/sightline" }), /externalUrl/);
  await assert.rejects(render({ replicas: 2 }), /need a bucket in storage.url/);
  await assert.rejects(render({ ingress: { enabled: true } }), /needs externalUrl/);
  await assert.rejects(render({ oidc: { issuer: "https://id.example.com", clientId: "sightline" } }), /externalUrl/);
  await assert.rejects(render({ oidc: { issuer: "http://id.example.com" } }), /issuer/);
  for (const prefix of ["", "sys", "system:"]) await assert.rejects(render({ oidc: { prefix } }), /prefix/);
});

test("the optional objects are valid, and say what the values said", async () => {
  const peer = { namespaceSelector: { matchLabels: { role: "ingress" } } };
  const on = { enabled: true };
  const documents = await render({
    externalUrl: "https://sightline.example.com:8443/",
    ingress: { ...on, tlsSecretName: "tls" },
    networkPolicy: { ...on, httpFrom: [peer] },
    monitoring: { serviceMonitor: { ...on, labels: { release: "prometheus" } }, alerts: on, dashboard: on },
  });
  const items = documents.filter((one) => !one.apiVersion.startsWith("monitoring.coreos.com"));
  await kubectl(["create", "--dry-run=server", "--filename", "-"], { input: JSON.stringify({ apiVersion: "v1", kind: "List", items }) });

  const { Ingress, NetworkPolicy, Service, ServiceMonitor, PrometheusRule, ConfigMap } = Object.fromEntries(documents.map((one) => [one.kind, one]));
  assert.deepEqual([Ingress.spec.rules[0].host, Ingress.spec.tls[0].hosts], ["sightline.example.com", ["sightline.example.com"]]);
  const workers = { podSelector: { matchLabels: { "app.kubernetes.io/name": "sightline-worker" } }, namespaceSelector: {} };
  assert.deepEqual(NetworkPolicy.spec.ingress, [{ ports: [{ port: "http" }], from: [workers, peer] }]);
  assert.equal(ServiceMonitor.metadata.labels.release, "prometheus");
  assert.equal(Service.metadata.labels[ServiceMonitor.spec.jobLabel], "sightline");
  assert.deepEqual(PrometheusRule.spec, readYaml(`${CHART}/monitoring/alerts.yaml`)[0]);
  assert.equal(JSON.parse(ConfigMap.data["sightline.json"]).title, "Sightline");
});

test("each alert fires on its fault, once however many replicas report it", async () => {
  assert.match(await run("promtool", ["test", "rules", "e2e/alerts.yaml"]), /SUCCESS/);
});

test("every query of the Grafana dashboard is valid PromQL", async () => {
  const { panels } = JSON.parse(readFileSync(`${CHART}/monitoring/dashboard.json`, "utf8"));
  const rules = panels.flatMap((panel) => panel.targets).map(({ expr }, index) => ({ record: `query${index}`, expr }));
  const file = workspace().write("rules.json", JSON.stringify({ groups: [{ name: "dashboard", rules }] }));
  assert.match(await run("promtool", ["check", "rules", file]), new RegExp(`SUCCESS: ${rules.length} rules`));
});
