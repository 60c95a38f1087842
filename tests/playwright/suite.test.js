import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { CANARIES, careless, leaksIn } from "../support/canaries.js";
import { secret } from "../support/sightline.js";
import { project } from "./project.js";
import { shop, suiteReview } from "./shop.js";

const [team, { url }] = await Promise.all([project("tests/playwright/shop"), shop()]);
const rules = (run) => run.issues.map(({ rule }) => rule).sort();
const states = (run) => Object.fromEntries(run.comparison.shots.map(({ shot, state }) => [shot, state]));

test("a team's tests give a snapshot, of their last attempts, and get their pages back as they were", async () => {
  const { code, run, manifest, stderr } = await team.run(suiteReview(url, ["healthy"]));
  assert.deepEqual([code, run?.verdict], [0, "pass"], stderr + JSON.stringify(run?.issues));
  assert.doesNotMatch(stderr, /Installing/);
  assert.deepEqual(manifest.shots.map(({ id }) => id), ["home--desktop", "home--Mobile-Chrome", "Order-paid--desktop"]);
  assert.deepEqual(manifest.notes, ["The test healthy.spec.js › checkout › pays [desktop] passed only on a retry."]);
  assert.ok(run.proofs.every(({ arrived, loaded, application, inspected }) => [arrived, loaded, application, inspected].join() === "proven,proven,proven,proven"));

  const [, phone, paid] = manifest.shots;
  assert.match(team.text("out", phone.neutral.evidence), /a while ago/, "an age that the page keeps writing gets its stand-in");
  assert.deepEqual([phone.viewport.mobile, PNG.sync.read(readFileSync(team.path("out", phone.file))).width], [true, Math.round(412 * 2.625)]);
  const evidence = team.text("out", paid.evidence);
  assert.deepEqual([/Paid in full/.test(evidence), /4242/.test(evidence), paid.masks.length, JSON.parse(evidence).violations], [true, false, 1, []]);
});

test("the shots of a skipped test and of a project that is left out are not checked, and no approval removes them", async () => {
  const { code, run } = await team.run(suiteReview(url, ["healthy", "--project", "desktop"]), [], { SKIP: "1" });
  assert.deepEqual([code, rules(run), states(run)], [1, ["missing-shot", "skipped-test"], { "home--desktop": "same" }]);
  assert.deepEqual(run.issues[0].occurrences.map(({ shot }) => shot).sort(), ["Order-paid--desktop", "home--Mobile-Chrome"]);
  assert.equal((await team.npx(["sightline", "approve", "shop", "--store", ".sightline", "--accept-findings"])).code, 1);

  const gate = { newOnly: true };
  const waivers = [{ rule: "missing-shot", page: "Order-paid", reason: "In quarantine" }];
  const again = await team.run(suiteReview(url, ["healthy", "--grep", "home", "--project", "desktop"], { gate, waivers, tests: { removed: ["home--Mobile-*"] } }));
  assert.deepEqual([again.code, rules(again.run), states(again.run)], [0, ["missing-shot", "visual-change"], { "home--desktop": "same", "home--Mobile-Chrome": "removed" }]);
  assert.equal((await team.npx(["sightline", "approve", "shop", "--store", ".sightline"])).code, 0);
  const unwaived = await team.run(suiteReview(url, ["healthy"], { gate }), ["--stored-snapshot"]);
  assert.deepEqual([unwaived.code, unwaived.run.issues.flatMap(({ occurrences }) => occurrences.map(({ shot }) => shot))], [1, ["Order-paid--desktop"]]);
});

test("no canary reaches a file or the terminal", async () => {
  const server = createServer(careless(CANARIES, () => {})).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const env = [{ name: "GIVEN", valueFrom: { secretKeyRef: { name: "given", key: "value" } } }];
  const spec = suiteReview(`http://127.0.0.1:${server.address().port}`, ["secrets"], { tests: { env }, capture: { mask: [".private"] } });
  const inherited = { TYPED: CANARIES.password, HEADER: CANARIES.bearer, API_KEY: CANARIES.modelKey };
  const { manifest, stdout, stderr } = await team.run([spec, secret("given", { value: CANARIES.cookie })], ["--store", "secrets"], inherited);
  const files = ["out", "secrets"].flatMap((folder) => readdirSync(team.path(folder), { recursive: true, withFileTypes: true })).filter((one) => one.isFile());
  const written = Object.fromEntries(files.map((one) => join(one.parentPath, one.name)).map((path) => [path, readFileSync(path, "utf8")]));
  assert.deepEqual(leaksIn({ stdout, stderr, ...written }), []);

  // The canaries were within reach.
  assert.deepEqual([manifest.shots.map(({ page }) => page), manifest.failures.map(({ reason }) => reason)], [["card", "login", "orders"], ["TestFailed", "TestFailed"]]);
  assert.ok(manifest.shots[2].console.some(({ message }) => message === `settings${" [redacted]".repeat(4)}`));
});
