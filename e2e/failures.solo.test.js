// What takes other chart values or an absent operator to show.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { capture, condition, eventually, install, namespace, quick, releaseValues, scaleOperator } from "./support/index.js";

const NOWHERE = "http://127.0.0.1:1";
const kind = "visualcapture";
const values = await releaseValues();
after(() => install(values));

test("an image that cannot be pulled ends a run, and the run behind the limit then has its turn", async (t) => {
  const browserImage = { repository: "localhost/no-such-image", tag: "1" };
  await install({ ...values, browserImage, limits: { concurrentRuns: 1 } });
  const ns = await namespace(t, "pull");
  await ns.apply(capture(quick(NOWHERE), "first"));
  await ns.until(kind, "first", (first) => condition(first, "Reconciling")?.reason === "ImagePullFailed");
  await ns.apply(capture(quick(NOWHERE, { timeout: "8s" }), "second"));
  await ns.until(kind, "second", (second) => condition(second, "Reconciling")?.reason === "ConcurrencyLimit");

  // Deleting needs no operator, and the next one finds the place free.
  await scaleOperator(0);
  await ns.kubectl(["delete", kind, "first", "--cascade=foreground", "--timeout", "2m"]);
  await eventually("its Job to go", async () => (await ns.list("jobs")).length === 0);
  await scaleOperator(1);

  const { status } = await ns.finished("second", { kind });
  assert.equal(status.error.reason, "ImagePullFailed");
  assert.match(status.error.message, /localhost\/no-such-image:1 cannot be pulled.*Check its name/);
});

test("a pod that runs out of memory ends a run, and is not tried again", async (t) => {
  await install({ ...values, jobs: { captureResources: { requests: { cpu: "10m", memory: "24Mi" }, limits: { memory: "24Mi" } } } });
  const ns = await namespace(t, "memory");
  const { status } = await ns.run(capture(quick(await ns.shop()), "shop"));
  assert.equal(status.error?.reason, "OutOfMemory", JSON.stringify(status.error));
  assert.match(status.error.message, /Raise the memory limit/);
  assert.equal((await ns.list("pods", "app.kubernetes.io/component=capture")).length, 1);
});
