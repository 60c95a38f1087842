import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { visit } from "../tests/report/browser.js";
import { call, podToken, userToken, waitingWorker } from "./support/callers.js";
import { eventually, fetchOperator, namespace, operatorOrigin } from "./support/index.js";

const ns = await namespace({ after }, "access");
const [own, neighbour] = await Promise.all(["own", "neighbour"].map((name) => waitingWorker(ns, name)));
const reader = await userToken(ns, "reader", ["get"]);

const object = (token, method, key, body) => call(token, method, `/worker/v1/object?${new URLSearchParams({ key })}`, body);
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** What `token` is answered when it reads, lists, writes and deletes in the run of `own`. */
async function answers(token) {
  const work = `${own.scope}/work/capture-1`;
  const replies = [
    await object(token, "GET", own.order),
    await call(token, "GET", `/worker/v1/folder?key=${work}`),
    await object(token, "PUT", `${own.scope}/blobs/${sha256("picture")}`, "picture"),
    await object(token, "DELETE", `${work}/nothing`),
  ];
  return replies.map((reply) => reply.status);
}

test("a run's own worker can read and write its artifacts", async () => {
  assert.deepEqual(await answers(own.token), [200, 200, 204, 204]);
  assert.deepEqual(await answers(await podToken(ns, own.pod)), [200, 200, 204, 204]);
});

test("the worker of another run in the namespace cannot", async () => {
  assert.deepEqual(await answers(neighbour.token), [403, 403, 403, 403]);
});

test("nor can a token with no pod, a user's token or no token", async () => {
  const unbound = await ns.kubectl(["create", "token", "default", "--audience", "sightline.dev/artifacts"]);
  assert.deepEqual(await answers(unbound.trim()), [403, 403, 403, 403]);
  assert.deepEqual(await answers(reader), [401, 401, 401, 401]);
  assert.deepEqual(await answers(undefined), [401, 401, 401, 401]);
});

test("nor can a pod that has the worker's token volume and belongs to a copy of its Job", async () => {
  const { annotations } = own.job.metadata;
  const spec = structuredClone(own.job.spec.template.spec);
  spec.containers[0].command = ["sh", "-c", "sightline worker; sleep 600"];
  await ns.apply({ apiVersion: "batch/v1", kind: "Job", metadata: { name: "copy", annotations }, spec: { template: { spec } } });
  await eventually("the copy to be refused", async () => /StoreRefused/.test(await ns.kubectl(["logs", "job/copy"])));
  const token = await ns.kubectl(["exec", "job/copy", "--", "cat", "/var/run/sightline/token"]);
  assert.deepEqual(await answers(token), [403, 403, 403, 403]);
});

test("a capture's worker cannot write a verdict or a baseline, nor read the operator's key", async () => {
  for (const key of ["runs/1/1.json", "baseline/current.json", "snapshots/2.json", "orders/review-1.json"]) {
    assert.equal((await object(own.token, "PUT", `${own.scope}/${key}`, "{}")).status, 403, key);
  }
  assert.equal((await object(own.token, "GET", "signing-key")).status, 403);
});

test("a worker loses its rights with its resource", async () => {
  assert.equal((await object(neighbour.token, "GET", neighbour.order)).status, 200);
  await ns.kubectl(["delete", "visualcapture", "neighbour"]);
  await eventually("a refusal", async () => [401, 403].includes((await object(neighbour.token, "GET", neighbour.order)).status));
});

test("a sealed snapshot", async (t) => {
  const html = `<img src="shot.png"><script>
    const outcome = async (action) => { try { await action(); return "allowed"; } catch { return "refused"; } };
    onload = async () => (document.title = JSON.stringify({
      origin, picture: document.images[0].naturalWidth,
      cookie: await outcome(() => document.cookie), network: await outcome(() => fetch("/healthz", { mode: "no-cors" })),
    }));
  </script>`;
  const files = {};
  for (const [name, bytes] of Object.entries({ "page.html": Buffer.from(html), "shot.png": PNG.sync.write(new PNG({ width: 3, height: 3 })) })) {
    await object(own.token, "PUT", `${own.scope}/blobs/${sha256(bytes)}`, bytes);
    files[name] = { digest: `sha256:${sha256(bytes)}`, size: bytes.length };
  }
  const index = { format_version: 1, summary: { name: "a", captured_at: new Date(), shots: 1 }, files };
  assert.equal((await object(own.token, "PUT", `${own.scope}/snapshots/1.json`, JSON.stringify(index))).status, 204);
  const { filesUrl } = (await call(reader, "GET", `/api/v1/namespaces/${ns.name}/captures/own/runs/1`)).body;
  const link = `${new URL(filesUrl).pathname}page.html`;

  await t.test("opens with its signed link and with no other", async () => {
    assert.equal(await (await fetchOperator(link)).text(), html);
    const signature = link.split("/").at(-2);
    for (const [from, to] of [[`${signature}/`, ""], [signature, "A".repeat(24)], ["/snapshots/1/", "/snapshots/2/"], [own.scope, neighbour.scope]]) {
      assert.equal((await call(undefined, "GET", link.replace(from, to))).status, 403, `${from} to ${to}`);
    }
  });

  await t.test("may run script and show its neighbours, but has no origin, cookies or network", async (t) => {
    const page = await visit(t, (await operatorOrigin()) + link);
    const seen = JSON.parse(await eventually("the script to run", () => page.title()));
    assert.deepEqual(seen, { origin: "null", picture: 3, cookie: "refused", network: "refused" });
  });
});
