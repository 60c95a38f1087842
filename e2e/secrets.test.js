import assert from "node:assert/strict";
import { test } from "node:test";
import { CANARIES, canaryReview, careless, leaksIn } from "../tests/support/canaries.js";
import { condition, forward, inOperator, namespace, operatorLog } from "./support/index.js";

test("no canary reaches the store, a status, an Event, a log, a notification or the model", async (t) => {
  const ns = await namespace(t, "secrets");
  const source = `require("node:http").createServer((${careless})(${JSON.stringify(CANARIES)}, console.log)).listen(8000)`;
  const url = await ns.program("careless", ["node", "-e", source]);
  await ns.kubectl(["label", "pods", "--all", "sightline.dev/logs=allowed"]);
  const { selector } = (await ns.get("service", "careless")).spec;
  await ns.apply(canaryReview(url, { serverLogs: { selector } }));
  const { status } = await ns.until("acceptancereview", "shop", (resource) => ["True", "False"].includes(condition(resource, "Notified")?.status));

  // An order repeats the spec, which has the webhook's address.
  const places = {
    store: await inOperator(`tar --create --ignore-failed-read --exclude orders --directory /var/lib/sightline ${ns.name}`),
    statuses: JSON.stringify([status, await ns.list("visualcaptures"), await ns.list("jobs")]),
    events: await ns.kubectl(["get", "events", "--output", "json"]),
    workers: await ns.kubectl(["logs", "--selector", "app.kubernetes.io/name=sightline-worker", "--tail", "-1", "--max-log-requests", "10"]),
    operator: await operatorLog(-1),
    received: await (await fetch(`${await forward(ns.name, "service/careless", 80)}/received`)).text(),
  };
  assert.deepEqual(leaksIn(places), []);
  assert.equal(status.verdict, "fail", JSON.stringify(status.error));
  assert.deepEqual([...new Set(JSON.parse(places.received).map(({ to }) => to))], ["v1", "hook"]);
  assert.ok(places.workers && places.operator);
  assert.match(places.store, /GET \/missing/);
});
