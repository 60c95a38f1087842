import assert from "node:assert/strict";
import { test } from "node:test";
import { application, check, scenarios, sources } from "../tests/support/scenarios.js";
import { condition, downloadJson, isFinished, namespace, review } from "./support/index.js";

const image = "localhost/sightline-dev/shop:dev";

test("in a cluster", { concurrency: true }, async (t) => {
  const ns = await namespace(t, "scenarios");
  await ns.apply(sources);
  const url = await ns.program("application", application());
  const environment = (more) => ({ image, imagePullPolicy: "IfNotPresent", port: 8000, ...more });
  const play = async (scenario, name) => {
    await ns.apply([...(scenario.beside ?? []), review(scenario.spec, name)]);
    // A capture may be applied a moment after its review, so the operator first waits for it under this reason.
    const waits = (resource) => !scenario.beside && condition(resource, "Reconciling")?.reason === "CaptureNotFound";
    const ended = await ns.until("acceptancereview", name, (resource) => isFinished(resource) || waits(resource));
    if (waits(ended)) return check(scenario, { reason: condition(ended, "Reconciling").reason });
    const ledger = ended.status.artifacts.some((one) => one.name === "ledger") ? await downloadJson(ended, "ledger") : undefined;
    check(scenario, { run: await downloadJson(ended, "run"), ledger });
  };
  await Promise.all(scenarios({ environment, url }).map((scenario, at) => t.test(scenario.name, () => play(scenario, `scenario-${at}`))));
  assert.equal(await ns.kubectl(["get", "services,pods", "--selector", "app.kubernetes.io/component=environment", "--output", "name"]), "");
});
