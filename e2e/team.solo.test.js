// A team's way from a pull request to staging. The tests tell one story, in order.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { expect } from "../tests/report/browser.js";
import { resource } from "../tests/support/sightline.js";
import { page } from "../tests/support/site.js";
import { kubeconfigFor } from "./support/callers.js";
import { ONE_VIEWPORT, downloadJson, kubectl, namespace, review } from "./support/index.js";
import { APPROVER, identityProvider } from "./support/provider.js";

const KIND = "acceptancereview";
const server = `require("http").createServer((request, response) => {
  response.writeHead(200, { "content-type": "text/html" }).end(${JSON.stringify(page("<p>WORD</p>"))}.replace("WORD", process.argv[1]));
}).listen(8000)`;
const release = (ns, name, word) => ns.program(name, ["node", "-e", server, word]);

const [staging, pull] = await Promise.all(["staging", "pull"].map((purpose) => namespace({ after }, purpose)));
const company = resource("ClusterReviewProfile", { capture: { viewports: ONE_VIEWPORT, evidence: ["layout"] }, gate: { failOnChange: true } }, staging.name);
const lending = resource("ReviewProfile", { baseline: { lendTo: { selector: { "preview-of": staging.name } } } }, "lending");
const shared = { kind: company.kind, name: staging.name };
after(() => kubectl(["delete", company.kind, staging.name, "--ignore-not-found"]));

const [provider] = await Promise.all([
  identityProvider({ after }, staging),
  staging.apply(company, lending),
  release(staging, "shop", "Basket"),
  release(staging, "blog", "News"),
  release(pull, "shop", "Cart"),
]);

test("two services share a profile, and the command prints what they run with", async () => {
  const of = (name) => review({ profiles: [shared, { name: "lending" }], capture: { target: { url: `http://${name}.${staging.name}.svc` } } }, name);
  for (const done of await Promise.all(["shop", "blog"].map((name) => staging.run(of(name))))) {
    assert.equal(done.status.verdict, "pass", JSON.stringify(done.status));
    assert.deepEqual((await downloadJson(done, "manifest")).shots.map(({ id }) => id), ["home--small"]);
  }
  const reader = await kubeconfigFor(staging, "reader", [{ apiGroups: ["sightline.dev"], resources: ["acceptancereviews", "reviewprofiles"], verbs: ["get"] }]);
  const { stdout, stderr } = await staging.sightline(["settings", "blog", "-o", "json", "--kubeconfig", reader]);
  assert.deepEqual([stderr, JSON.parse(stdout).spec.gate.failOnChange], ["", true]);
});

test("a pull request's namespace can borrow the baseline once the lender selects it, and its change waits for approval", async () => {
  const spec = { profiles: [shared], capture: { target: { url: `http://shop.${pull.name}.svc` } }, baseline: { review: "shop", namespace: staging.name } };
  const { status } = await pull.run(review(spec, "shop"));
  assert.match(status.error?.message, /does not lend to e2e-pull/);

  await kubectl(["label", "namespace", pull.name, `preview-of=${staging.name}`]);
  const { code, stdout } = await pull.sightline(["start", "shop", "--wait"]);
  assert.equal(code, 1, stdout);
  assert.match(stdout, /'Basket' became 'Cart'[^]*UNAPPROVED shop run 2: waiting for approval of 1 visual change/);
  assert.ok(stdout.includes(`sightline approve shop -n ${pull.name} --run 2`), stdout);
});

test("its author's approval does not count for staging, whatever the author writes on the review", async () => {
  const author = await kubeconfigFor(pull, "author", [{ apiGroups: ["sightline.dev"], resources: ["acceptancereviews"], verbs: ["get", "patch"] }]);
  await pull.annotate(KIND, "shop", "sightline.dev/approved-by", "oidc:designer@example.com");
  const { code, stdout } = await pull.sightline(["approve", "shop", "--kubeconfig", author]);
  assert.equal(code, 0, stdout);
  assert.match(stdout, /shop will need an approval of its own/);
});

test("a designer with only the approver role approves it, and staging passes after the merge", async (t) => {
  const designer = await provider.person("designer", "design");
  await Promise.all([staging, pull].map((ns) => ns.kubectl(["create", "rolebinding", "design", "--clusterrole", APPROVER, "--group", designer.group])));
  const tab = await provider.signIn(t, "designer", `/ui/${pull.name}/shop/runs/2`);
  await tab.getByRole("button", { name: "Approve", exact: true }).click();
  await tab.locator("#confirm").click();
  await expect(tab.locator("#now")).toContainText(`${staging.name}/shop will accept the change to 1 screenshot.`, { timeout: 120_000 });

  await release(staging, "shop", "Cart");
  const merged = await staging.finished("shop", { run: 2 });
  assert.equal(merged.status.verdict, "pass", JSON.stringify(merged.status));
  assert.deepEqual((await downloadJson(merged, "run")).notes, [`1 changed screenshot is approved in run 2 of ${pull.name}/shop by ${designer.user}.`]);
  assert.deepEqual(Object.keys(merged.metadata.annotations ?? {}), []);
});

test("the command line's approval counts for somebody who may edit the lender", async () => {
  assert.match((await pull.sightline(["approve", "shop"])).stdout, /shop will accept the change/);
});

test("a review whose profile is deleted no longer passes", async () => {
  await kubectl(["delete", company.kind, staging.name]);
  const { code, stderr } = await staging.sightline(["wait", "blog", "--timeout", "2s"]);
  assert.equal(code, 2, stderr);
  await staging.until(KIND, "blog", ({ status }) => status.answer.startsWith("ProfileNotFound") && !status.verdict);
});
