// A team's own image runs its Playwright tests of Gitea. scripts/e2e builds that image only when this file is named.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SHOTS, giteaSuite } from "../tests/playwright/gitea.js";
import { seedGitea } from "../tests/support/apps/gitea.js";
import { PASSWORD } from "../tests/support/apps/process.js";
import { downloadJson, forward, namespace, secret, shopDocuments } from "./support/index.js";

const SETTINGS = `[server]
HTTP_PORT = 8000
ROOT_URL = URL
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
`;

async function gitea(ns) {
  const [deployment, service] = JSON.parse(JSON.stringify(shopDocuments("clean")).replaceAll("shop", "gitea"));
  const pod = deployment.spec.template.spec;
  Object.assign(pod, { volumes: [{ name: "data", emptyDir: {} }, { name: "settings", secret: { secretName: "gitea" } }], enableServiceLinks: false, terminationGracePeriodSeconds: 1 });
  pod.containers[0].volumeMounts = [{ name: "data", mountPath: "/tmp" }, { name: "settings", mountPath: "/settings" }];
  pod.containers[0].readinessProbe.httpGet.path = "/api/healthz";
  const files = { "app.ini": SETTINGS.replace("= URL", `= http://gitea.${ns.name}.svc/`), password: PASSWORD };
  const url = await ns.deploy("gitea", [secret("gitea", files), deployment, service]);
  await seedGitea(await forward(ns.name, "service/gitea", 80));
  return url;
}

test("two shards of a suite give one snapshot, and one that crashes leaves no verdict and removes no shot", async (t) => {
  const ns = await namespace(t, "playwright");
  const url = await gitea(ns);
  const [image, playwright] = ["localhost/sightline-dev/suite:dev", "node_modules/.bin/playwright"];
  const run = async (tests) => {
    const [review, login] = giteaSuite(url, { image, resources: { cpu: "100m", memory: "1500Mi" }, ...tests });
    await ns.apply(login);
    return ns.run(review);
  };

  const whole = await run({ command: [playwright, "test", "--workers=1"] });
  assert.equal(whole.status.error, undefined);
  assert.deepEqual((await downloadJson(whole, "manifest")).shots.map(({ id }) => id), SHOTS);
  assert.deepEqual((await downloadJson(whole, "run")).proofs.flatMap(({ refusals }) => refusals), []);

  const crashed = await run({ command: ["sh", "-c", `[ "$0" = --shard=2/2 ] && kill -KILL $$; ${playwright} test --grep nothing --pass-with-no-tests "$0"`] });
  assert.deepEqual([crashed.status.verdict, crashed.status.error.reason], [undefined, "TestsIncomplete"]);
  assert.match(crashed.status.error.message, /^shard 2\/2 of the tests ended with signal: 9/);

  const filtered = await run({ command: [playwright, "test", "--workers=1", "--grep", "settings"] });
  const { comparison, issues } = await downloadJson(filtered, "run");
  assert.deepEqual(comparison.shots.map(({ shot, state }) => `${shot} ${state}`), ["settings--desktop same", "sign-in--setup same"]);
  assert.deepEqual([filtered.status.verdict, issues.find(({ rule }) => rule === "missing-shot").occurrences.length], ["fail", 6]);

  assert.match((await run({ command: [playwright], image: undefined })).status.error.message, /tests.image is required/);
});
