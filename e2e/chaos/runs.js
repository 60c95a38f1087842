// Fifty runs on two replicas and S3, while every fault strikes in turn. Each must end with its true verdict, or with
// the reason of a fault that it met.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { KEY } from "../../tests/reviewers/model-server.js";
import { root } from "../../tests/support/sightline.js";
import { s3 } from "../support/apps.js";
import { download, downloadJson, eventually, forward, namespace, quick, reconfigure, review, secret } from "../support/index.js";
import { faults } from "./faults.js";

const SHOPS = ["a-clean", "b-broken", "c-clean", "d-broken", "e-clean"];
const ROUNDS = 10;

/** Resolves to its URL, and a function that calls it and gives its state. */
async function deployOutside(ns) {
  const start = "until [ -f /tmp/copied ]; do sleep 1; done; exec node /tmp/e2e/chaos/outside.js";
  const url = await ns.program("outside", ["sh", "-c", start], (pod, container) => {
    pod.volumes = [{ name: "code", emptyDir: {} }];
    Object.assign(container, { volumeMounts: [{ name: "code", mountPath: "/tmp" }], readinessProbe: undefined });
  });
  const packages = ["ajv", "fast-deep-equal", "fast-uri", "json-schema-traverse", "require-from-string"].map((name) => `node_modules/${name}`);
  const input = execFileSync("tar", ["--create", "package.json", "e2e/chaos", "tests/reviewers", "tests/support", ...packages], { cwd: root, maxBuffer: Infinity });
  await ns.kubectl(["exec", "--stdin", "deployment/outside", "--", "sh", "-c", "tar --extract --directory /tmp && touch /tmp/copied"], { input });
  const origin = await eventually("the outside to answer", async () => {
    const origin = await forward(ns.name, "service/outside", 80);
    return (await fetch(origin)).ok && origin;
  });
  return { url, outside: async (path = "/") => (await fetch(origin + path)).json() };
}

function reviewOf(url, shop, round) {
  const flows = [{ name: "order", path: `/shop/${shop}`, steps: [{ click: { selector: "button" } }] }];
  return review({
    revision: `v${round}`,
    capture: quick(url, { flows }),
    baseline: { compareTo: "None" },
    model: { provider: "Anthropic", name: "test-model", url: `${url}/v1`, apiKeyFrom: { secretKeyRef: { name: "model", key: "key" } } },
    reviewers: [{ name: "ux-critic" }],
  }, shop);
}

test("fifty runs end rightly under faults", async (t) => {
  const [ns, bucket] = await Promise.all([namespace(t, "chaos"), namespace(t, "bucket")]);
  const [{ env, shell }, { url, outside }] = await Promise.all([s3(bucket, "artifacts"), deployOutside(ns)]);
  const small = { requests: { cpu: "10m", memory: "16Mi" } };
  // With no limit of their own, capture pods take the one that a fault sets.
  const jobs = { captureResources: { ...small, limits: null }, reviewResources: small };
  await reconfigure(t, { replicas: 2, storage: { url: "s3://artifacts", env }, limits: { concurrentRuns: 3 }, jobs });
  await ns.apply(secret("model", { key: KEY }));

  const [strikes, runs] = [[], []];
  async function strikeAll() {
    for (const fault of faults({ ns, bucket, shell, outside })) {
      for (let time = 0; time < (fault.times ?? 1); time++) {
        const strike = { ...fault, from: Date.now(), to: Infinity };
        strikes.push(strike);
        console.log(`after ${runs.length} runs: ${fault.name}`);
        await fault.strike();
        strike.to = Date.now();
      }
    }
    assert.ok(runs.length < SHOPS.length * ROUNDS, "the runs ended before the faults did");
  }

  async function runAll(shop) {
    let paid;
    for (let round = 1; round <= ROUNDS; round++) {
      const [from, before] = [Date.now(), await outside()];
      const finished = await ns.run(reviewOf(url, shop, round));
      const [{ status }, after] = [finished, await outside()];
      const shown = `${shop}: ${JSON.stringify(status, null, 2)}`;
      runs.push(finished);
      assert.deepEqual([status.run, status.revision], [round, `v${round}`], shown);
      assert.ok((after.orders[shop] ?? 0) - (before.orders[shop] ?? 0) <= 1, `a flow ran twice. ${shown}`);
      assert.equal(after.answers[shop], paid ?? after.answers[shop], `a stored reply was paid for again. ${shown}`);
      if (status.verdict) {
        assert.deepEqual([status.verdict, status.scores.length], [shop.endsWith("clean") ? "pass" : "fail", 2], shown);
        paid = after.answers[shop];
      } else {
        assert.ok(strikes.some(({ to, reasons }) => to >= from && reasons.includes(status.error.reason)), `no fault explains this. ${shown}`);
      }
    }
  }

  await Promise.all([strikeAll(), ...SHOPS.map(runAll)]);

  const endings = {};
  for (const finished of runs) {
    const { run, verdict, error } = finished.status;
    endings[verdict ?? error.reason] = (endings[verdict ?? error.reason] ?? 0) + 1;
    const { history } = (await ns.get("acceptancereview", finished.metadata.name)).status;
    assert.equal(history.find((one) => one.run === run).verdict, verdict, "a verdict changed");
    for (const { name } of finished.status.artifacts ?? []) await download(finished, name);
    if (verdict) assert.equal((await downloadJson(finished, "run")).verdict, verdict);
  }
  await eventually("every Job to end", async () => (await ns.list("jobs")).every(({ status }) => !status.active));
  t.diagnostic(`${runs.length} runs under ${strikes.length} faults: ${JSON.stringify(endings)}`);
});
