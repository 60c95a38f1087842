// `kubectl apply` ends in a verdict.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkout, follow, steps } from "../tests/support/tutorial.js";
import { CHART, Namespace, RELEASE, SYSTEM, eventually, forward, kubectl, namespace } from "./support/index.js";
import { downloadShots, reviewDjango } from "./support/main-job.js";

test("Django's admin is reviewed behind its login, and the links in status give its screenshots", async (t) => {
  const ns = await namespace(t, "django");
  const { status } = await reviewDjango(ns, "django");

  const table = await ns.kubectl(["get", "arev"]);
  assert.match(table, /PHASE +VERDICT +SCORE +FINDINGS +RUN +AGE/);
  assert.match(table, new RegExp(`admin +Completed +${status.verdict} +${status.score} +${status.findings.total} +1 `));
  await eventually("the run's Events", async () => /Events:[^]*Started/.test(await ns.kubectl(["describe", "arev", "admin"])));
});

test("a reader of the tutorial deploys the shop, is stopped at a broken release and rolls it back", async (t) => {
  const [space, ns] = [checkout(), Object.assign(new Namespace(), { name: `e2e-tutorial-${randomBytes(3).toString("hex")}` })];
  if (!process.env.KEEP) t.after(() => kubectl(["delete", "namespace", ns.name, "--wait=false", "--ignore-not-found"]));
  const all = steps((page) => page.replace(/(?<=-n |create namespace )staging/g, ns.name));
  await follow(all.find(({ commands }) => commands.startsWith("cat > review.yaml")), space.dir);
  for (const step of all.filter(({ section }) => section.startsWith("Part 2"))) await follow(step, space.dir);
  assert.equal(space.json("sightline-out/staging/run.json").verdict, "fail");

  const finished = await ns.get("acceptancereview", "shop");
  const shots = await downloadShots(finished, "tutorial");
  assert.deepEqual(shots.map((shot) => `${shot.page} ${shot.viewport.name}`).sort(), ["home desktop", "home mobile", "home tablet"]);
  assert.deepEqual([finished.status.run, finished.status.verdict], [3, "warn"]);
  const rules = finished.status.topFindings.map((finding) => finding.rule);
  assert.deepEqual(rules.sort(), ["broken-image", "clipped-text", "contrast", "viewport-overflow"]);
});

test("the operator exports every metric that the alerts and the Grafana dashboard ask for", async () => {
  const exported = await (await fetch(`${await forward(SYSTEM, `service/${RELEASE}`, 9090)}/metrics`)).text();
  const queries = ["alerts.yaml", "dashboard.json"].map((file) => readFileSync(`${CHART}/monitoring/${file}`, "utf8")).join();
  for (const [, name] of queries.matchAll(/(sightline_\w+?)(_total|_bucket)?\b/g)) assert.match(exported, new RegExp(`^# TYPE ${name} `, "m"));
});
