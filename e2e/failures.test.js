// Every run ends, as a named reason with what to do about it. The failures that need other chart values are in
// failures.solo.test.js.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { condition, downloadJson, namespace, quick, review } from "./support/index.js";

const NOWHERE = "http://127.0.0.1:1";
const object = (kind, name, spec) => ({ apiVersion: "v1", kind, metadata: { name }, spec });

async function assertFails(ns, spec, reason, advice) {
  const failed = await ns.run(review(spec, "shop"));
  assert.equal(failed.status.error?.reason, reason, JSON.stringify(failed.status, null, 2));
  assert.match(condition(failed, "Stalled").message, advice);
  const run = await downloadJson(failed, "run");
  assert.deepEqual([run.verdict, run.error.reason], [null, reason]);
}

describe("a run ends with its reason", { concurrency: true }, () => {
  test("when the target does not answer", async (t) => {
    const ns = await namespace(t, "unreachable");
    const capture = quick(NOWHERE, { target: { url: NOWHERE, readyTimeout: "2s" } });
    await assertFails(ns, { capture }, "TargetUnreachable", /127\.0\.0\.1:1/);
  });

  test("when a Secret is missing", async (t) => {
    const ns = await namespace(t, "secret");
    const headers = [{ name: "X-Token", valueFrom: { secretKeyRef: { name: "absent", key: "token" } } }];
    const capture = quick(NOWHERE, { target: { url: NOWHERE, headers } });
    await assertFails(ns, { capture }, "SecretMissing", /Secret absent .* key token\. Create it/);
  });

  for (const resource of ["pods", "count/jobs.batch"]) {
    test(`when the quota of ${resource} is used up`, async (t) => {
      const ns = await namespace(t, "quota");
      await ns.apply(object("ResourceQuota", "none", { hard: { [resource]: "0" } }));
      await ns.until("resourcequota", "none", ({ status }) => status?.used);
      await assertFails(ns, { capture: quick(NOWHERE, { timeout: "8s" }) }, "QuotaExceeded", /exceeded quota: none.*Raise/);
    });
  }

  test("when no node can take its pod, which is then removed", async (t) => {
    const ns = await namespace(t, "unschedulable");
    await ns.apply(object("LimitRange", "huge", { limits: [{ type: "Container", defaultRequest: { "ephemeral-storage": "1Pi" } }] }));
    await assertFails(ns, { capture: quick(NOWHERE, { timeout: "8s" }) }, "Unschedulable", /Insufficient ephemeral-storage.*Add capacity/);
    await ns.kubectl(["wait", "jobs", "--all", "--for=delete", "--timeout", "2m"]);
  });

  test("when the API server took a spec that cannot be read, which holds up no other and runs once it is corrected", async (t) => {
    const ns = await namespace(t, "unreadable");
    const capture = quick(NOWHERE, { target: { url: NOWHERE, readyTimeout: "1s" } });
    const unreadable = await ns.run(review({ capture: { ...capture, fixedTime: "9999-12-31T23:59:59Z" } }, "shop"));
    assert.match(condition(unreadable, "Stalled").message, /cannot be read/);
    assert.equal((await ns.run(review({ capture }, "other"))).status.error.reason, "TargetUnreachable");
    await assertFails(ns, { capture }, "TargetUnreachable", /127\.0\.0\.1:1/);
  });

  test("when its timeout passes", async (t) => {
    const ns = await namespace(t, "timeout");
    const capture = quick(NOWHERE, { target: { url: NOWHERE, readyTimeout: "10m" }, timeout: "3s" });
    await assertFails(ns, { capture }, "Timeout", /3s/);
  });
});
