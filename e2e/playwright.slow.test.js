// A team's own image runs its Playwright tests of Gitea. scripts/e2e builds that image only when this file is named.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SHOTS, giteaSuite } from "../tests/playwright/gitea.js";
import { seedGitea } from "../tests/support/apps/gitea.js";
import { deployGitea } from "./support/gitea.js";
import { downloadJson, forward, namespace } from "./support/index.js";

test("two shards of a suite give one snapshot, and one that crashes leaves no verdict and removes no shot", async (t) => {
  const ns = await namespace(t, "playwright");
  const url = await deployGitea(ns);
  await seedGitea(await forward(ns.name, "service/gitea", 80));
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
