// What helps someone to mend a review: recorded locators, near selectors, traces and judging again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ONE_VIEWPORT, review, secret, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { unzip } from "../support/unzip.js";

const { url, requests } = await site({
  "/": page(`<label>Email <input></label> <label>Password <input type="password"></label> <textarea aria-label="Note"></textarea> <button onclick="this.after('Saved'), fetch('/save?key=private1')">Save changes</button>
    <button id="later" hidden>Later</button><iframe title="Card" src="/card" style="margin-left: 100px; border: 0"></iframe>`),
  "/card": '<!doctype html><body style="margin: 0"><p id="number" style="margin: 0">4242</p>',
  "/save": "",
  "/broken": page('<script>throw new Error("no basket")</script>'),
});
const capture = (more) => ({ target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], ...more });
const soon = (step) => ({ ...step, timeout: "300ms" });

test("steps take the recorder's locators, and one that fails names near selectors and keeps a trace", async () => {
  const space = workspace();
  const steps = [
    { fill: { selector: "getByRole('textbox', { name: 'Email' })", value: "ada@example.com" } },
    { fill: { selector: "await page.getByLabel('Password')", value: "typed-in-plain" } },
    { click: { selector: "getByRole('button').filter({ hasText: /^Save/ }).first()" } },
    { expect: { selector: "locator('iframe').contentFrame().getByText('4242')" } },
    soon({ click: { selector: "getByRole('button', { name: 'Save chnages' })" } }),
  ];
  const flows = [{ name: "save", steps }, { name: "hidden", mask: ["frameLocator('iframe').locator('#number')"], steps: [soon({ click: { selector: "#later" } })] }];
  const { code, manifest } = await space.run(review({ capture: capture({ flows }) }));
  const [save, hidden] = manifest.shots.filter(({ action }) => action.error);
  assert.deepEqual([code, save.step], [1, 5]);
  assert.match(save.action.error, /did not appear .*Near it: getByRole\('button', \{ name: 'Save changes' \}\)$/);
  assert.match(hidden.action.error, /It is in the page, but hidden$/);
  assert.ok(hidden.masks.length === 1 && hidden.masks[0].x > 100, "a mask in a frame is painted where the frame is");

  const trace = Object.values(await unzip(space.path("out", save.action.trace))).join("\n");
  assert.deepEqual(["ada@example.com", "/save", "Near it:", "typed-in-plain", "private1"].map((text) => trace.includes(text)), [true, true, true, false, false]);
  assert.ok(space.text("out/report.html").includes(`href="${save.action.trace}"`));
});

test("a login's failed step keeps a trace without its password", async () => {
  const space = workspace();
  const steps = [{ fill: { selector: "getByLabel('Email')", valueFrom: { secretKeyRef: { name: "login", key: "password" } } } }, soon({ click: { selector: "text=Save chnages" } })];
  const { run } = await space.run([review({ capture: capture({ logins: [{ name: "clerk", steps }] }) }), secret("login", { password: "hunter2hunter2" })]);
  assert.match(run.error.message, /Near it: .*Its trace is failures\/login-clerk.trace.zip/);
  const trace = Object.values(await unzip(space.path("out/failures/login-clerk.trace.zip"))).join("\n");
  assert.deepEqual([trace.includes("fill getByLabel"), trace.includes("hunter2")], [true, false]);
});

test("the last snapshot is judged again after a waiver is added, with no browser and no request", async () => {
  const space = workspace();
  const spec = { capture: capture({ pages: [{ name: "broken", path: "/broken" }] }) };
  assert.match((await space.run(review(spec), ["--stored-snapshot"])).stderr, /no snapshot to judge/);
  assert.equal((await space.run(review(spec))).code, 1);
  const [asked, waivers] = [requests.length, [{ rule: "uncaught-exception", reason: "The basket comes later" }]];
  const { code, run, stderr } = await space.run(review({ ...spec, waivers }), ["--stored-snapshot"], { env: { SIGHTLINE_BROWSER: "absent" } });
  assert.deepEqual([code, run.counts.waived, requests.length], [0, 1, asked], stderr);
  const wider = { ...spec, capture: { ...spec.capture, pages: [{ name: "other", path: "/other" }] } };
  const refused = await space.run(review(wider), ["--stored-snapshot"]);
  assert.deepEqual([refused.code, /`capture` has changed/.test(refused.stderr)], [2, true], refused.stderr);
});
