// Runs that start by themselves.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { capture, condition, namespace, quick, review } from "./support/index.js";

const kind = "acceptancereview";

describe("a standing review", { concurrency: true }, () => {
  test("runs on its schedule with a fresh snapshot, which another review of that capture judges too", async (t) => {
    const ns = await namespace(t, "schedule");
    const captureRef = { name: "shop" };
    await ns.apply(review({ captureRef }, "nightly"), review({ captureRef }, "follower"));
    await ns.until(kind, "follower", (follower) => condition(follower, "Reconciling")?.reason === "CaptureNotFound");
    await ns.apply(capture(quick(await ns.shop()), "shop"));
    const before = await ns.finished("nightly");

    await ns.patch(kind, "nightly", { spec: { schedule: { cron: "@every 5s", timeZone: "Europe/Berlin" } } });
    const fired = await ns.until(kind, "nightly", ({ status }) => status.cause === "Schedule" && status.phase === "Capturing");
    assert.ok(new Date(fired.status.nextRunTime) > new Date(fired.status.startedAt));
    await ns.patch(kind, "nightly", { spec: { suspend: true } });
    const { status } = await ns.finished("nightly", { run: fired.status.run });
    assert.deepEqual([status.verdict, status.nextRunTime], ["pass", undefined]);
    assert.ok(status.snapshot.run > before.status.snapshot.run);

    const follower = await ns.until(kind, "follower", (one) => one.status.verdict && one.status.snapshot.run === status.snapshot.run);
    assert.equal(follower.status.cause, "NewSnapshot");
  });

  test("goes on counting when it is made anew", async (t) => {
    const ns = await namespace(t, "history");
    // A run that ends without a browser is numbered like any other, and costs no time.
    const hook = review({ capture: quick("http://shop"), triggers: [{ rollout: { name: "absent", timeout: "1s" } }] }, "hook");
    await ns.run(hook);
    await ns.kubectl(["delete", kind, "hook"]);
    const { status } = await ns.run(hook);
    assert.deepEqual([status.error.reason, status.history.map(({ run }) => run)], ["RolloutFailed", [2, 1]]);
  });
});
