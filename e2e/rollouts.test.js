// A verdict speaks only for the release that its run saw.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { kubeconfigFor } from "./support/callers.js";
import { condition, images, namespace, quick, review, shopDocuments } from "./support/index.js";

const kind = "acceptancereview";
const SHOP_IMAGE = shopDocuments()[0].spec.template.spec.containers[0].image;

/** The exit code of `sightline wait`, and the run that it answered with. */
async function wait(ns, ...flags) {
  const { code, stdout } = await ns.sightline(["wait", "shop", "--output", "json", ...flags]);
  return [code, stdout && JSON.parse(stdout).status.run];
}

const verdictColumn = async (ns) => (await ns.kubectl(["get", kind, "shop", "--no-headers"])).split(/ +/)[2];

describe("a review with no triggers", { concurrency: true }, () => {
  test("follows its Service through scaling, a rollout and a switch to another workload", async (t) => {
    const ns = await namespace(t, "rollout");
    const [deployment, service] = shopDocuments("clean");
    await ns.apply(deployment, service, review({ capture: quick("http://shop"), baseline: { compareTo: "None" } }, "shop"));
    assert.equal((await wait(ns))[0], 0);
    const { run } = (await ns.get(kind, "shop")).status;

    await ns.kubectl(["scale", "deployment/shop", "--replicas", "2"]);
    const get = (group, resource) => ({ apiGroups: [group], resources: [resource], resourceNames: ["shop"], verbs: ["get"] });
    const reviews = get("sightline.dev", "acceptancereviews");
    const reader = await kubeconfigFor(ns, "reader", [reviews, get("", "services"), get("apps", "deployments")]);
    assert.deepEqual(await wait(ns, "--kubeconfig", reader), [0, run], "scaling is no release");
    const blind = await ns.sightline(["wait", "shop", "--kubeconfig", await kubeconfigFor(ns, "blind", [reviews])]);
    assert.deepEqual([blind.code, blind.stdout], [2, ""]);
    assert.match(blind.stderr, /Outdated: .* you may not read Service shop/);

    // The rollout cannot finish while no new pod counts as available.
    await ns.patch("deployment", "shop", { spec: { minReadySeconds: 500 } });
    await ns.apply(shopDocuments("broken"));
    const waiting = await ns.until(kind, "shop", ({ status }) => status.phase !== "Completed");
    assert.deepEqual([condition(waiting, "Reconciling").reason, waiting.status.run], ["WaitingForRollout", run]);
    await ns.patch("deployment", "shop", { spec: { minReadySeconds: 0, replicas: 1 } });
    assert.deepEqual(await wait(ns, "--kubeconfig", reader), [1, run + 1]);
    assert.deepEqual((await ns.get(kind, "shop")).status.history[0].images, [SHOP_IMAGE]);

    const labels = { app: "green" };
    const spec = { selector: { matchLabels: labels }, template: { ...deployment.spec.template, metadata: { labels } } };
    await ns.apply({ apiVersion: "apps/v1", kind: "StatefulSet", metadata: { name: "green" }, spec });
    await ns.patch(kind, "shop", { spec: { suspend: true } });
    await ns.until(kind, "shop", ({ metadata, status }) => status.observedGeneration === metadata.generation);
    assert.deepEqual([await wait(ns, "--kubeconfig", reader), await verdictColumn(ns)], [[1, run + 1], "fail"]);
    await ns.until("statefulset", "green", ({ status }) => status?.replicas === 1);
    const doubted = await ns.sightline(["wait", "shop"]);
    assert.deepEqual([doubted.code, /the pod green-0 has started since/.test(doubted.stderr)], [2, true], "it may be a new backend");
    await ns.patch("service", "shop", { spec: { selector: labels } });
    assert.deepEqual(await wait(ns, "--kubeconfig", reader), [2, ""]);
    await ns.until(kind, "shop", ({ status }) => status.target.workloads[0].name === "green");
    assert.equal(await verdictColumn(ns), "outdated");
    await ns.patch(kind, "shop", { spec: { suspend: false } });
    assert.deepEqual([await wait(ns), await verdictColumn(ns)], [[0, run + 2], "pass"]);

    await ns.kubectl(["rollout", "restart", "statefulset/green"]);
    assert.deepEqual(await wait(ns, "--timeout", "1s"), [2, ""], "a restart may pull another image");
  });

  test("is not ready when only its fixer's image has passed", async (t) => {
    const ns = await namespace(t, "unapplied");
    const { browser } = await images();
    // Of the two images, only the browser's has this variable.
    const serve = `const fault = process.env.SIGHTLINE_DRIVER_DIR ? "" : "<script>throw new Error('no price')</script>";
      const page = '<!doctype html><html lang="en"><title>Shop</title><h1>Shop</h1><p>Teapots and cups for every table.</p>';
      require("http").createServer((_, response) => response.setHeader("content-type", "text/html").end(page + fault)).listen(8000);
      process.on("SIGTERM", () => process.exit());`;
    const environment = { image: SHOP_IMAGE, command: ["node", "-e", serve], port: 8000 };
    const fix = { image: SHOP_IMAGE, command: ["node", "-e", `fs.writeFileSync(process.env.SIGHTLINE_RESULT, '{"image": "${browser}"}')`] };
    await ns.apply(review({ capture: quick(), environment, fix, revision: "v1" }, "shop"));
    assert.deepEqual(await wait(ns, "--revision", "v1"), [1, 2]);
    const fixed = await ns.get(kind, "shop");
    const { status, reason } = condition(fixed, "Ready");
    assert.deepEqual([fixed.status.verdict, status, reason, await verdictColumn(ns)], ["pass", "False", "FixNotApplied", "unapplied"]);
  });
});

test("a rollout that does not finish is told with its pod's reason", async (t) => {
  const ns = await namespace(t, "stuck");
  const [deployment, service] = shopDocuments("clean");
  deployment.spec.template.spec.nodeSelector = { absent: "label" };
  await ns.apply(deployment, service);
  await ns.until("deployment", "shop", ({ status }) => status?.replicas === 1);
  const { status } = await ns.run(review({ capture: quick("http://shop"), triggers: [{ rollout: { name: "shop", timeout: "2s" } }] }, "shop"));
  assert.match(status.answer, /^RolloutFailed: Deployment shop did not finish .* Pod shop-\S+ is Unschedulable: .*selector/);
});
