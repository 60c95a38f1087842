import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { parse } from "yaml";
import { ONE_VIEWPORT, capture, review, root, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

const THROWS = page(`<script>throw new Error("\\x1b[2Jno price")</script>`);
const quick = (url, more) => ({ target: { url }, viewports: ONE_VIEWPORT, evidence: [], ...more });

function assertFitsSchema(name, value) {
  const schema = JSON.parse(readFileSync(join(root, `schemas/${name}.schema.json`), "utf8"));
  const ajv = new Ajv({ validateFormats: false, allowUnionTypes: true });
  assert.ok(ajv.validate(schema, value), ajv.errorsText());
}

test("the smallest review runs on a laptop with another address, and writes the published formats", async () => {
  const [space, { url }] = [workspace(), await site({ "/": page("") })];
  const { code, stdout, stderr } = await space.cli(["run", join(root, "examples/minimal.yaml"), "--url", url, "--out", "out"]);
  assert.equal(code, 0, stderr);
  assert.match(stdout, /PASS shop run 1: no issues in 3 shots of 1 page/);
  assert.match(stderr, /Capturing/);
  const [manifest, run] = [space.json("out/manifest.json"), space.json("out/run.json")];
  assert.deepEqual(manifest.shots.map(({ viewport }) => viewport.width), [1440, 768, 375]);
  assert.match(manifest.name, /^\d{4}-\d\d-\d\d-shop$/);
  assert.deepEqual([run.verdict, run.score, run.scores[0].reviewer], ["pass", 100, "inspector"]);
  assertFitsSchema("manifest", manifest);
  assertFitsSchema("run", run);
  for (const file of ["brief.md", "report.html", ...manifest.shots.map((shot) => shot.file)]) assert.ok(existsSync(space.path("out", file)), file);
});

test("a failing run exits 1, and its stored result can be read in every way", async () => {
  const [space, { url }] = [workspace(), await site({ "/": THROWS })];
  const { code, stdout, run } = await space.run(review({ capture: quick(url), historyKey: "kept" }, "shop"));
  assert.equal(code, 1);
  assert.match(stdout, /VIS-001 +high +new +blocking +uncaught-exception +home .*no price/);
  assert.ok(!stdout.includes("\x1b"), "a page's text cannot steer the terminal");
  assertFitsSchema("run", run);

  const stored = (...args) => space.cli([...args, "--store", ".sightline"]);
  assert.match((await stored("status")).stdout, /shop +FAIL +80 +1 +1 /);
  assert.equal(parse((await stored("status", "shop", "-o", "yaml")).stdout).verdict, "fail");
  assert.deepEqual(JSON.parse((await stored("findings", "shop", "--blocking", "-o", "json")).stdout), run.issues);
  assert.equal((await stored("findings", "shop", "--severity", "critical", "-o", "json")).stdout.trim(), "[]");
  assert.match((await stored("findings", "shop", "vis-001")).stdout, new RegExp(`Fingerprint +${run.issues[0].fingerprint}`));
  await stored("download", "shop", "--out", "copy");
  assert.deepEqual(readdirSync(space.path("copy")), readdirSync(space.path("out")));
  assert.ok(existsSync(new URL((await stored("open", "shop", "--no-browser")).stdout.trim())));
  const [mistyped, missing] = [await stored("findings", "shpo"), await stored("findings", "shop", "--run", "7")];
  assert.deepEqual([mistyped.code, missing.code], [2, 2]);
  assert.match(mistyped.stderr + missing.stderr, /did you mean shop\?[^]*has no run 7/);
});

test("a run with no verdict exits 2 and leaves nothing of an earlier pass, nor takes the user's files", async () => {
  const [space, app] = [workspace(), await site({ "/": page("") })];
  const resource = review({ capture: quick(app.url, { target: { url: app.url, readyTimeout: "1s" } }), keepRuns: 1 });
  const { manifest } = await space.run(resource);
  space.write("out/notes.txt", "mine");
  app.close();
  const { code, run } = await space.run(resource);
  assert.deepEqual([code, run.run, run.verdict, run.error.reason], [2, 2, null, "TargetUnreachable"]);
  assert.deepEqual([existsSync(space.path("out", manifest.shots[0].file)), space.text("out/notes.txt")], [false, "mine"]);
  assert.equal((await space.run({ ...resource, spec: {} })).code, 2);
  assert.deepEqual(readdirSync(space.path("out")), ["notes.txt"]);
});

test("a file of the user's own in --out is never overwritten, and the spec is not written there", async () => {
  const [space, { url }] = [workspace(), await site({ "/": page("") })];
  const resource = review({ capture: quick(url), notify: [{ webhook: { url: `${url}/hush4c1d9e` } }] });
  space.write("out/manifest.json", "mine");
  const refused = await space.run(resource);
  assert.deepEqual([refused.code, space.text("out/manifest.json")], [2, "mine"]);
  assert.match(refused.stderr, /manifest.json is in the way/);
  rmSync(space.path("out/manifest.json"));
  assert.equal((await space.run(resource)).code, 0);
  assert.deepEqual(readdirSync(space.path("out")).filter((name) => name.endsWith(".json") && space.text("out", name).includes("hush4c1d9e")), []);
});

test("with no browser it says how to get one, or skips with no verdict", async () => {
  const space = workspace();
  const env = { PATH: space.dir, HOME: space.dir, XDG_CACHE_HOME: space.dir, SIGHTLINE_BROWSER: undefined, PLAYWRIGHT_BROWSERS_PATH: undefined };
  const resource = review({ capture: quick((await site({ "/": page("") })).url) });
  const refused = await space.run(resource, [], { env });
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /BrowserMissing.*[Ii]nstall/);
  const skipped = await space.run(resource, ["--skip-if-no-browser"], { env });
  assert.deepEqual([skipped.code, skipped.run.verdict], [0, null]);
  assert.match(skipped.stderr, /warning: skipped/);
});

test("two reviews judge one capture's snapshot, each in its own folder, and the worst decides the exit code", async () => {
  const [space, app] = [workspace(), await site({ "/": THROWS })];
  const captureRef = { name: "shop" };
  const { code } = await space.run([
    review({ captureRef }, "strict"),
    review({ captureRef, gate: { failOn: "critical" } }, "lenient"),
    capture(quick(app.url), "shop"),
  ]);
  assert.deepEqual([code, space.json("out/strict/run.json").verdict, space.json("out/lenient/run.json").verdict], [1, "fail", "warn"]);
  assert.deepEqual(space.json("out/strict/manifest.json"), space.json("out/lenient/manifest.json"));

  const refused = await space.run(review({ captureRef, gate: { failOn: "never heard of" } }, "lenient"));
  assert.deepEqual([refused.code, existsSync(space.path("out/lenient/run.json"))], [2, false], "an earlier verdict outlives refused input");
});

test("runs that share a store take turns", async () => {
  const [space, { url }] = [workspace(), await site({ "/": page("") })];
  space.write("review.json", JSON.stringify(review({ capture: quick(url) })));
  await Promise.all(["a", "b"].map((out) => space.cli(["run", "review.json", "--out", out])));
  assert.deepEqual(["a", "b"].map((out) => space.json(out, "run.json").run).sort(), [1, 2]);
});

test("a review whose capture is not in the files is refused, though the store has a snapshot that passed", async () => {
  const [space, app] = [workspace(), await site({ "/": page("") })];
  const judge = review({ captureRef: { name: "shop" } });
  assert.equal((await space.run([judge, capture(quick(app.url), "shop")])).code, 0);
  app.routes["/"] = THROWS;
  const { code, stderr, run } = await space.run(judge);
  assert.deepEqual([code, run], [2, undefined]);
  assert.match(stderr, /CaptureNotFound: .* Add the file of the VisualCapture shop/);

  assert.equal((await space.run(judge, ["--stored-snapshot"])).code, 0);
  const pullRequest = { repository: "example/shop", number: 1, head: "a".repeat(40), tokenFrom: { secretKeyRef: { name: "github", key: "token" } }, apiUrl: app.url };
  for (const [option, spec, flags] of [["--url", {}, ["--url", app.url]], ["pullRequest", { pullRequest }, []], ["fix", { fix: { command: ["true"] } }, []]]) {
    const refused = await space.run(review({ ...judge.spec, ...spec }), ["--stored-snapshot", ...flags]);
    assert.deepEqual([refused.code, refused.run], [2, undefined]);
    assert.match(refused.stderr, new RegExp(`${option} needs a new capture`));
  }
});

test("a waiver that comes with a release is judged on a new snapshot", async () => {
  const [space, app] = [workspace(), await site({ "/": page("") })];
  assert.equal((await space.run(review({ capture: quick(app.url) }))).code, 0);
  app.routes["/"] = THROWS;
  assert.equal((await space.run(review({ capture: quick(app.url), waivers: [{ rule: "contrast", reason: "known" }] }))).code, 1);
});

test("the failed whole run can be approved after a partial run, and the next run passes", async () => {
  const [space, app] = [workspace(), await site({ "/": page(""), "/cart": page("<p>Your cart is empty.</p>") })];
  const pages = [{ name: "home", path: "/" }, { name: "cart", path: "/cart" }];
  const shop = review({ capture: quick(app.url, { pages }), gate: { failOnChange: true } }, "shop");
  const run = async (...flags) => (await space.run(shop, flags)).code;
  assert.equal(await run(), 0);
  app.routes["/"] = page("<h2>New this winter</h2>");
  assert.deepEqual([await run(), await run("--pages", "home")], [1, 1]);
  assert.equal((await space.cli(["approve", "shop", "--run", "2", "--store", ".sightline"])).code, 0);
  assert.equal(await run(), 0);
});
