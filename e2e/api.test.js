import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { after, test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { call, userToken } from "./support/callers.js";
import { PATIENCE, RELEASE, SYSTEM, eventually, fetchOperator, forward, namespace, quick, review } from "./support/index.js";

const ns = await namespace({ after }, "api");
const [url, reader, writer] = await Promise.all([ns.shop(), userToken(ns, "reader", ["get", "list"]), userToken(ns, "writer", ["get", "patch"])]);
await ns.run(review({ capture: quick(url) }, "shop"));

const SHOP = `/api/v1/namespaces/${ns.name}/reviews/shop`;
const { body: openapi } = await call(undefined, "GET", "/api/v1/openapi.json");
const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(openapi, "openapi");

function documented(schema, value) {
  assert.ok(ajv.validate(`openapi#/components/schemas/${schema}`, value), `${ajv.errorsText()}\n${JSON.stringify(value)}`);
  return value;
}

async function* follow(path) {
  const response = await fetchOperator(`${path}/events`, { headers: { authorization: `Bearer ${reader}` }, signal: AbortSignal.timeout(PATIENCE) });
  const body = Readable.fromWeb(response.body);
  let name;
  try {
    for await (const line of createInterface(body)) {
      if (line.startsWith("event: ")) name = line.slice(7);
      if (line.startsWith("data: ") && name !== "progress") yield documented("RunEvent", JSON.parse(line.slice(6)));
    }
  } finally {
    body.on("error", () => {}).destroy();
  }
}

test("a reader reads its own namespace, in the documented shapes, and cannot write", async () => {
  const read = async (path, schema) => documented(schema, (await call(reader, "GET", path)).body);
  assert.deepEqual((await read("/api/v1/reviews", "PageOfResourceWithReviewStatus")).items.map((item) => [item.namespace, item.name]), [[ns.name, "shop"]]);
  assert.equal((await read(`/api/v1/namespaces/${ns.name}/captures`, "PageOfResourceWithCaptureStatus")).items.length, 1);
  assert.equal((await read(SHOP, "ResourceWithReviewStatus")).finished, true);
  const [run] = (await read(`${SHOP}/runs`, "PageOfStoredRun")).items;
  assert.equal((await call(undefined, "GET", `${run.filesUrl}run.json`)).body.verdict, run.verdict);

  for (const route of ["runs", "approvals", "history"]) {
    const { status, body } = await call(reader, "POST", `${SHOP}/${route}`);
    assert.deepEqual([status, documented("Failure", body).reason], [403, "Forbidden"]);
  }
  assert.equal((await call(reader, "GET", "/api/v1/namespaces/default/reviews")).status, 403);
  assert.equal((await call("not-a-token", "GET", SHOP)).status, 401);
});

test("a writer starts a run and follows it, and a late client gets its result", async () => {
  const events = follow(SHOP);
  assert.equal((await events.next()).value.run, 1);
  const { status, body } = await call(writer, "POST", `${SHOP}/runs`, JSON.stringify({ label: "by-api" }));
  assert.equal(status, 202);
  const told = [];
  for await (const event of events) {
    if (event.request === body.request) told.push(event);
    if (["completed", "failed"].includes(event.event)) break;
  }
  assert.deepEqual(told.map(({ event }) => event), ["started", "capturing", "captured", "reviewing", "completed"]);
  const late = follow(SHOP);
  assert.deepEqual((await late.next()).value, told.at(-1));
  await late.return();
  assert.match((await call(reader, "GET", `${SHOP}/runs/2`)).body.snapshot, /-by-api$/);
});

test("an approval through the API is recorded in its caller's name", async () => {
  const { body } = await call(writer, "POST", `${SHOP}/approvals`);
  const { status } = await ns.until("acceptancereview", "shop", ({ status: { approval } }) => approval?.request === body.request && approval.phase !== "Pending");
  assert.deepEqual([status.approval.phase, status.approval.by], ["Applied", `system:serviceaccount:${ns.name}:writer`]);
});

test("Flagger is let through by a pass of its own checksum, and not by the pass before it", async () => {
  await ns.annotate("acceptancereview", "shop", "sightline.dev/flagger-key-sha256", createHash("sha256").update("key").digest("hex"));
  const payload = JSON.stringify({ name: "shop", namespace: ns.name, phase: "Progressing", checksum: "85d557f47b", metadata: { key: "key" } });
  const hook = async (route = "") => (await call(undefined, "POST", `/hooks/flagger/${ns.name}/shop${route}`, payload)).status;
  const unlike = (status) => eventually(`an answer other than ${status}`, () => hook().then((answer) => answer !== status && answer));
  assert.equal(await unlike(403), 409);
  assert.equal(await unlike(409), 200);
  const { status } = await ns.get("acceptancereview", "shop");
  assert.deepEqual([status.lastHandledRequest, status.phase, await hook("/rollback")], ["flagger-85d557f47b", "Completed", 409]);
});

test("metrics tell of the review, on their own port alone", async () => {
  const text = await (await fetch(`${await forward(SYSTEM, `service/${RELEASE}`, 9090)}/metrics`)).text();
  assert.match(text, new RegExp(`^sightline_review_score\\{namespace="${ns.name}",name="shop",reviewer="inspector"\\} \\d+$`, "m"));
  assert.match(text, new RegExp(`^sightline_runs_total\\{namespace="${ns.name}",verdict="(pass|warn)"\\} [1-3]$`, "m"));
  assert.equal((await call(undefined, "GET", "/metrics")).status, 404);
});

test("a creator's check is a review that the operator deletes when its time is up", async () => {
  const [checks, creator] = [`/api/v1/namespaces/${ns.name}/checks`, await userToken(ns, "creator", ["create", "get"])];
  const request = JSON.stringify({ url, viewports: ["mobile"], expiresAfter: "1s" });
  assert.equal((await call(writer, "POST", checks, request)).status, 403);
  const { status, body } = await call(creator, "POST", checks, request);
  assert.equal(status, 201, JSON.stringify(body));
  const made = `/api/v1/namespaces/${ns.name}/reviews/${documented("Created", body).name}`;
  await eventually("the check to expire", async () => (await call(creator, "GET", made)).status === 404);
});
