// `kubectl apply` ends in a verdict.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHART, Namespace, RELEASE, SYSTEM, eventually, forward, namespace, readYaml } from "./support/index.js";
import { downloadShots, reviewDjango } from "./support/main-job.js";

test("Django's admin is reviewed behind its login, and the links in status give its screenshots", async (t) => {
  const ns = await namespace(t, "django");
  const { status } = await reviewDjango(ns, "django");

  const table = await ns.kubectl(["get", "arev"]);
  assert.match(table, /PHASE +VERDICT +SCORE +FINDINGS +RUN +AGE/);
  assert.match(table, new RegExp(`admin +Completed +${status.verdict} +${status.score} +${status.findings.total} +1 `));
  await eventually("the run's Events", async () => /Events:[^]*Started/.test(await ns.kubectl(["describe", "arev", "admin"])));
});

test("the minimal review runs as it is, and finds the demo shop's defects", async (t) => {
  await (await Namespace.ensure("sightline-demo")).shop("demo");
  const ns = await namespace(t, "minimal");
  await ns.kubectl(["apply", "--filename", "examples/minimal.yaml"]);
  const finished = await ns.finished(readYaml("examples/minimal.yaml")[0].metadata.name);

  const shots = await downloadShots(finished, "minimal");
  assert.deepEqual(shots.map((shot) => `${shot.page} ${shot.viewport.name}`).sort(), ["home desktop", "home mobile", "home tablet"]);
  assert.equal(finished.status.verdict, "warn");
  const rules = finished.status.topFindings.map((finding) => finding.rule);
  for (const rule of ["contrast", "clipped-text", "viewport-overflow", "broken-image"]) assert.ok(rules.includes(rule), `${rule} in ${rules}`);
});

test("the operator exports every metric that the alerts and the Grafana dashboard ask for", async () => {
  const exported = await (await fetch(`${await forward(SYSTEM, `service/${RELEASE}`, 9090)}/metrics`)).text();
  const queries = ["alerts.yaml", "dashboard.json"].map((file) => readFileSync(`${CHART}/monitoring/${file}`, "utf8")).join();
  for (const [, name] of queries.matchAll(/(sightline_\w+?)(_total|_bucket)?\b/g)) assert.match(exported, new RegExp(`^# TYPE ${name} `, "m"));
});
