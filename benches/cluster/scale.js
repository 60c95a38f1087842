// The operator's memory when idle and with 10,000 reviews among 5,000 unrelated objects, and its writes at rest.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, kubectl, namespace, operatorLog, operatorMemory, proxy, review, scaleOperator } from "../../e2e/support/index.js";

const [REVIEWS, UNRELATED, REST_SECONDS] = [Number(process.env.REVIEWS ?? 10_000), 5000, 45];
const MOST_MIB = 150;

async function inParallel(count, make) {
  let next = 0;
  const lane = async () => {
    while (next < count) await make(next++);
  };
  await Promise.all(Array.from({ length: 8 }, lane));
}

async function restartAndMeasure() {
  await scaleOperator(0);
  await scaleOperator(1);
  await eventually("the operator to lead", async () => /"leading":true/.test(await operatorLog()));
  await sleep(10_000);
  const { now, peak, heap } = await operatorMemory();
  return `${now} MiB (${heap} without the program's file), ${peak} at the peak`;
}

/** The API server's count of writes to everything that the operator may write, but for the lease. */
async function writes() {
  const lines = (await kubectl(["get", "--raw", "/metrics"])).match(/^apiserver_request_total\{.*/gm);
  const written = lines.filter((line) => /resource="(acceptancereviews|visualcaptures|jobs|services|events)".*verb="(POST|PUT|PATCH|APPLY|DELETE)"/.test(line));
  return written.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

test("at scale", async (t) => {
  t.diagnostic(`idle: ${await restartAndMeasure()}`);

  // The reviews are copies of one that has really run, with its findings and a full history.
  const [ns, api] = [await namespace(t, "scale"), await proxy()];
  const real = await ns.run(review({ capture: { target: { url: await ns.shop("demo") } }, schedule: { cron: "@yearly" } }, "real"));
  const [realCapture] = await ns.list("visualcaptures");
  real.status.history = Array.from({ length: 10 }, () => real.status.history[0]);
  await scaleOperator(0);

  async function send(method, group, path, body) {
    const response = await fetch(`${api}/${group}/namespaces/${ns.name}/${path}`, { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } });
    assert.ok(response.ok, response.ok || (await response.text()));
    return response.json();
  }
  async function copy(plural, original, metadata, owner) {
    const made = await send("POST", "apis/sightline.dev/v1alpha1", plural, { ...original, metadata });
    made.status = JSON.parse(JSON.stringify(original.status).replaceAll(real.metadata.uid, owner ?? made.metadata.uid));
    return send("PUT", "apis/sightline.dev/v1alpha1", `${plural}/${metadata.name}/status`, made);
  }
  await inParallel(REVIEWS - 1, async (number) => {
    const { name, uid } = (await copy("acceptancereviews", real, { name: `copy-${number}` })).metadata;
    // An annotation names the folder of the capture's review.
    const { labels, annotations, ownerReferences } = JSON.parse(JSON.stringify(realCapture.metadata).replaceAll(real.metadata.uid, uid));
    await copy("visualcaptures", realCapture, { name: `${name}-${uid.slice(0, 5)}`, labels, annotations, ownerReferences: [{ ...ownerReferences[0], name, uid }] }, uid);
  });
  const template = { spec: { restartPolicy: "Never", containers: [{ name: "other", image: "other" }] } };
  await inParallel(UNRELATED, (number) => {
    const metadata = { name: `other-${number}` };
    // No controller is meant to run these Jobs.
    if (number % 2) return send("POST", "apis/batch/v1", "jobs", { metadata, spec: { managedBy: "example.com/nobody", template } });
    return send("POST", "api/v1", "secrets", { metadata, stringData: { key: "x".repeat(2000) } });
  });

  const before = await writes();
  const version = () => ns.kubectl(["get", "acceptancereviews,visualcaptures", "--output", "jsonpath={.items[*].metadata.resourceVersion}"]);
  const versions = await version();
  t.diagnostic(`${REVIEWS} reviews, ${UNRELATED} unrelated Secrets and Jobs: ${await restartAndMeasure()}`);
  assert.ok((await version()) === versions, "a restart rewrote a resource");
  const started = await writes();
  await sleep(REST_SECONDS * 1000);
  t.diagnostic(`writes in ${REST_SECONDS} s at rest: ${(await writes()) - started}; memory then ${(await operatorMemory()).now} MiB`);
  assert.ok((await operatorMemory()).peak <= MOST_MIB, `the operator took over ${MOST_MIB} MiB`);
  assert.ok(started > before, "the count misses the Events of the operator's restart");
});
