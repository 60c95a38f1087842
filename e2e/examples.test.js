// The cluster accepts every example.
import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { kubectl, parseYaml, readYaml, run, workspace } from "./support/index.js";

async function assertAccepted(documents) {
  const items = documents.map((one) => ({ ...one, metadata: { ...one.metadata, namespace: "default" } }));
  const input = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  const answer = await kubectl(["create", "--dry-run=server", "--validate=strict", "--filename", "-"], { input });
  assert.equal(answer.trim().split("\n").length, documents.length);
}

test("the API server accepts each review and capture in examples/", async () => {
  const files = readdirSync("examples", { recursive: true }).filter((file) => file.endsWith(".yaml") && !/^(gitops|helm-hook)/.test(file));
  await assertAccepted(files.flatMap((file) => readYaml(`examples/${file}`)).filter((one) => one.apiVersion?.startsWith("sightline.dev/")));
});

for (const overlay of ["staging", "production"]) {
  test(`the ${overlay} overlay builds, with its image as the review's revision`, async () => {
    const documents = parseYaml(await run("kustomize", ["build", `examples/gitops/${overlay}`]));
    await assertAccepted(documents);
    const { Deployment, AcceptanceReview } = Object.fromEntries(documents.map((one) => [one.kind, one]));
    assert.match(AcceptanceReview.spec.revision, /shop:v\d/);
    assert.equal(AcceptanceReview.spec.revision, Deployment.spec.template.spec.containers[0].image);
  });
}

test("the Argo CD component adds the health check for both kinds to argocd-cm, and keeps what is there", async () => {
  const folder = workspace();
  cpSync("examples/argo-cd", folder.path("sightline"), { recursive: true });
  folder.write("argocd-cm.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {url: kept}}");
  folder.write("kustomization.yaml", "{resources: [argocd-cm.yaml], components: [sightline]}");
  const [{ metadata, data }] = parseYaml(await run("kustomize", ["build", folder.dir]));
  const script = folder.text("sightline/health.lua");
  const key = "resource.customizations.health.sightline.dev";
  assert.deepEqual([metadata.name, data], ["argocd-cm", { url: "kept", [`${key}_AcceptanceReview`]: script, [`${key}_VisualCapture`]: script }]);
});
