import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { HEAD, changedFile, lineOf, validatorSource } from "../tests/support/github.js";
import { root } from "../tests/support/sightline.js";
// scripts/e2e loads the Django image for the files that name support/apps.js.
import { ONE_VIEWPORT, artifact, condition, configMap, downloadJson, eventually, fetchOperator, forward } from "./support/index.js";
import { images, namespace, review, secret, shopDocuments } from "./support/index.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const DJANGO_IMAGE = "localhost/sightline-dev/django:dev";
const VIEWS = "shop/products/views.py";
const views = read(`e2e/apps/django/${VIEWS}`);
const django = (...args) => ["python3", "-m", "django", ...args];
const from = (name, key) => ({ secretKeyRef: { name, key } });

/** Deploys e2e/apps/outside.js, and resolves to its URL and a function that reads its state. */
async function outside(ns) {
  const [deployment, service] = JSON.parse(JSON.stringify(shopDocuments("clean")).replaceAll('"shop"', '"outside"'));
  const pod = deployment.spec.template.spec;
  Object.assign(deployment.spec.template.metadata.labels, { logs: "outside", "sightline.dev/logs": "allowed" });
  pod.volumes = [{ name: "code", configMap: { name: "outside" } }];
  Object.assign(pod.containers[0], {
    image: (await images()).browser,
    command: ["node", "/code/outside.js"],
    env: [{ name: "STATE", value: JSON.stringify({ head: HEAD, files: [changedFile(VIEWS, views)] }) }],
    volumeMounts: [{ name: "code", mountPath: "/code" }],
  });
  const code = configMap("outside", {
    "package.json": `{"type": "module"}`,
    "outside.js": read("e2e/apps/outside.js"),
    "github-rules.js": read("tests/support/github-rules.js"),
    "site.js": read("tests/support/site.js"),
    "validators.js": validatorSource(),
  });
  const url = await ns.deploy("outside", [code, deployment, service]);
  const origin = await forward(ns.name, "service/outside", 80);
  return { url, state: async () => (await fetch(`${origin}/state`)).json() };
}

function environment(more) {
  return {
    image: DJANGO_IMAGE,
    command: django("runserver", "0.0.0.0:8000", "--noreload"),
    env: [{ name: "DJANGO_SETTINGS_MODULE", value: "shop.settings" }, { name: "API_KEY", valueFrom: from("shop", "key") }],
    port: 8000,
    readyPath: "/healthz",
    migrate: { statusCommand: django("sqlmigrate", "products", "0001"), applyCommand: django("migrate") },
    ...more,
  };
}

const steps = [{ fill: { selector: "#title", value: "Teapot" } }, { click: { selector: "button" } }];
const editing = { name: "edit-product", path: "/products/1/edit", pathPatterns: ["shop/products/**"], steps };
const capture = { viewports: ONE_VIEWPORT, evidence: [], flows: [editing, { ...editing, name: "cart", pathPatterns: ["shop/cart/**"] }] };
const serverLog = async (finished) => (await fetchOperator(new URL("server.log", artifact(finished, "run").url))).text();
const leftOver = (ns) => ns.kubectl(["get", "services,pods", "--selector", "app.kubernetes.io/component=environment", "--output", "name"]);

test("a pull request's hidden exception becomes a pending comment on the added line, and its environment goes", async (t) => {
  const ns = await namespace(t, "pull");
  const github = await outside(ns);
  const pullRequest = { repository: "example/shop", number: 42, head: HEAD, tokenFrom: from("github", "token"), apiUrl: `${github.url}/api/v3` };
  const cleanup = { command: ["python3", "-c", "import os, urllib.request as r; r.urlopen(os.environ['SIGHTLINE_URL'] + '/healthz')"], confirm: true };
  const containers = [{ name: "cache", image: DJANGO_IMAGE, command: ["python3", "-m", "http.server", "6379"], port: 6379 }];
  await ns.apply(secret("github", { token: "ghp_stand-in" }), secret("shop", { key: "hunter2" }));
  // Before it listens, it logs an exception and then enough for the kubelet, which looks every ten seconds, to rotate the log.
  const noise = `python3 -c "import time; print('RuntimeError: no mail server'); print(('x' * 8000 + '\\n') * 1400); time.sleep(11)"`;
  const command = ["sh", "-c", `${noise}; exec ${environment().command.join(" ")}`];
  const spec = { environment: environment({ command, cleanup, containers }), capture, gate: { newOnly: true } };
  await ns.apply(review({ pullRequest: { ...pullRequest, commitStatus: {} }, ...spec }, "pr"));
  const pod = await eventually("the environment's pod", async () => (await ns.list("pods", "app.kubernetes.io/component=environment"))[0] ?? assert.fail());
  assert.doesNotMatch(JSON.stringify(pod.spec), /serviceAccountToken|"github"/);
  const states = async () => (await github.state()).statuses.map(({ context, state }) => `${context} ${state}`).reverse();
  const expected = (...all) => all.map((state) => `sightline/${ns.name}/pr ${state}`);
  assert.deepEqual(await states(), expected("pending"));
  const ready = await ns.until("pod", pod.metadata.name, ({ status }) => status.containerStatuses?.[0].ready);
  assert.doesNotMatch(await ns.kubectl(["logs", pod.metadata.name, "--container", "main", "--limit-bytes", "200"]), /no mail server/);

  const finished = await ns.finished("pr");
  assert.equal(finished.status.verdict, "fail", JSON.stringify(finished.status));
  const { reviews } = await github.state();
  assert.deepEqual(reviews.map(({ state, commit_id }) => [state, commit_id]), [["PENDING", HEAD]]);
  assert.deepEqual(reviews[0].comments.map(({ path, line }) => [path, line]), [[VIEWS, lineOf(views, `POST["price"]`)], [VIEWS, undefined]]);
  assert.match(reviews[0].comments[0].body, /MultiValueDictKeyError/);
  for (const { body } of [reviews[0], reviews[0].comments[1]]) assert.match(body, /blocking.*RuntimeError.* no mail server/);
  await eventually("the result's status", async () => assert.deepEqual(await states(), expected("pending", "failure")) ?? true);

  assert.match(await serverLog(finished), /could not save with the key \[redacted\]/);
  const ledger = await downloadJson(finished, "ledger");
  assert.deepEqual([ledger.migrations.applied, ledger.cleanup, ledger.left], [true, "succeeded", []]);
  assert.deepEqual([ledger.removed.toSorted(), ledger.flows_that_may_have_left_data], [ledger.created.toSorted(), ["edit-product"]]);
  const [digest] = /sha256:\w+/.exec(ready.status.containerStatuses[0].imageID);
  assert.deepEqual(ledger.images, ["main", "with-cache", "migrate"].map((container) => ({ container, image: DJANGO_IMAGE, digest })));
  assert.equal(await leftOver(ns), "");

  assert.equal((await ns.sightline(["approve", "pr", "--accept-findings"])).code, 0);
  await eventually("the approval's status", async () => assert.deepEqual(await states(), expected("pending", "failure", "success")) ?? true);
});

test("a fixer's Job mends the page and the loop passes; one that cannot is escalated", async (t) => {
  const ns = await namespace(t, "fix");
  const site = await outside(ns);
  const fixer = async (script) => ({
    image: (await images()).browser,
    command: ["node", "-e", `const fs = require("fs"), { env } = process;
      fs.accessSync(env.SIGHTLINE_FINDINGS + "/crops/" + require(env.SIGHTLINE_RUN).pass_if_fixed[0] + ".png"); ${script}`],
  });
  const of = (path) => ({ target: { url: site.url }, viewports: ONE_VIEWPORT, evidence: [], pages: [{ name: "home", path }] });
  const notify = [{ webhook: { urlFrom: from("hook", "url") }, when: ["Escalated"] }];
  await ns.apply(secret("hook", { url: `${site.url}/hook` }));
  const [mended, hopeless] = await Promise.all([
    ns.run(review({ capture: of("/"), serverLogs: { selector: { logs: "outside" } }, fix: await fixer(`fetch("${site.url}/mend")`) }, "mended")),
    ns.run(review({ capture: of("/hopeless"), notify, fix: await fixer(`fs.writeFileSync(env.SIGHTLINE_RESULT, '{"cause": "backend"}')`) }, "hopeless")),
  ]);
  assert.deepEqual([mended.status.verdict, mended.status.run, (await downloadJson(mended, "run")).iteration], ["pass", 2, 2]);
  assert.match(await serverLog(mended), /Z GET \/$/m);
  assert.deepEqual([hopeless.status.verdict, hopeless.status.run, hopeless.status.fix.cause], ["fail", 2, "backend"]);
  assert.equal(condition(hopeless, "Escalated").reason, "DeeperCause");
  assert.deepEqual((await downloadJson(hopeless, "run")).escalation.remaining, ["VIS-001"]);
  await eventually("the Event", async () => /Escalated after 2 reviews/.test(await ns.kubectl(["get", "events"])));
  await eventually("the notification", async () => /Escalated after 2 reviews/.test(JSON.stringify((await site.state()).hooks)));
});
