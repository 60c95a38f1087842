import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "./project.js";
import { shop, suiteReview } from "./shop.js";

const [team, { url }] = await Promise.all([project("tests/playwright/shop"), shop()]);

test("a failed test, a shared name, a lost session, another site and a call with no await each leave no verdict", async () => {
  const { code, run, manifest } = await team.run(suiteReview(url, ["faulty"]));
  assert.deepEqual([code, run.verdict], [2, null]);
  const failures = Object.fromEntries(manifest.failures.map(({ page, reason }) => [page.toLowerCase(), reason]));
  assert.deepEqual(failures, { "faulty.spec.cjs › fails [desktop]": "TestFailed", account: "LoginRequired", away: "LeftSite", hasty: "BrowserError", twin: "DuplicateShot" });
  assert.match(run.error.message, /^the test faulty.spec.cjs › fails \[desktop\] was not checked: it failed at faulty.spec.cjs:\d+: expect/);
  const found = run.issues.filter(({ standing }) => standing === "blocking").map(({ rule, occurrences }) => `${rule} ${occurrences.map(({ shot }) => shot)}`);
  assert.deepEqual(found.sort(), ["uncaught-exception broken--desktop", "viewport-overflow wide--Mobile-Chrome"]);
  assert.deepEqual(manifest.shots.find(({ page }) => page === "declined").simulated, ["error"]);
});

test("a command that does not run the tests to their end gives no verdict", async () => {
  const dies = "import('sightline/reporter').then(({ default: Reporter }) => (new Reporter(), process.kill(process.pid, 'SIGKILL')))";
  const cases = [
    [["node", "-e", ""], /left no report. Add \["sightline\/reporter"\]/],
    [["node", "-e", "console.log('no such script'); process.exit(3)"], /exit status: 3. It said: no such script/],
    [["node", "-e", dies], /SIGKILL.* before its reporter had finished/],
    [["no-such-program"], /could not start no-such-program/],
  ];
  for (const [command, message] of cases) {
    const { code, run } = await team.run(suiteReview(url, [], { tests: { command } }));
    assert.deepEqual([code, run.error.reason], [2, "TestsIncomplete"]);
    assert.match(run.error.message, message);
  }
});

test("a test that is left focused gives no verdict", async () => {
  team.write("focused.spec.ts", `import { test } from "@playwright/test";
    import { type Options, sightline } from "sightline";
    const options: Options = { fullPage: false };
    test.only("home", async ({ page }) => {
      await page.clock.install();
      await page.goto("/");
      await sightline(page, "home", options);
    });`);
  const { code, run, manifest } = await team.run(suiteReview(url, ["focused", "healthy"]));
  assert.deepEqual([code, manifest.shots.length], [2, 1]);
  assert.match(run.error.message, /`.only` leaves the other tests out/);
});
