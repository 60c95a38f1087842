import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { expect, visit } from "./browser.js";

const PAY = { name: "pay", path: "/pay", steps: [{ fill: { selector: "#code", value: "7" }, timeout: "1s" }, { click: { selector: "text=Pay" } }] };
const form = (id) => page(`<p><label>Code <input id="${id}"></label></p><button style="padding: 14px" onclick="fetch('/api/pay', { method: 'POST' })">Pay</button>`);
const failing = (_, response) => response.writeHead(500).end();
const answering = (_, response) => response.end("{}");

const NAMES = ["waived", "masked", "hidden", "mended", "distant"];
/** A line of text with a colour of its own, so that each is an issue of its own. */
const line = (name, faint = true) => `<p id="${name}" style="color: ${faint ? `#f${NAMES.indexOf(name)}f8f8` : "#111"}">The ${name} line</p>`;
const home = (faint) =>
  page(`${line("waived")}${line("masked")}${line("hidden")}${line("mended", faint)}<script>fetch("/api/ignored"); fetch("/api/repaired")</script>`);

const namesIn = (issues) => issues.flatMap(({ description }) => description.match(/(?<=The )\w+(?= line)|(?<=\/api\/)\w+/) ?? []).sort();

test("a finding is fixed only where it was looked for again", async (t) => {
  const shop = await site({ "/": home(true), "/distant": page(line("distant")), "/pay": form("code"), "/api/pay": failing, "/api/ignored": failing, "/api/repaired": failing });
  const space = workspace();
  const pages = [{ name: "home", path: "/" }, { name: "distant", path: "/distant" }];
  const capture = { target: { url: shop.url }, viewports: ONE_VIEWPORT, evidence: ["layout"], pages, flows: [PAY] };
  const spec = (more, waivers = []) => review({ capture: { ...capture, ...more }, waivers, baseline: { compareTo: "None" } });

  const first = await space.run(spec(), ["--restart-loop"]);
  assert.deepEqual(namesIn(first.run.issues), [...NAMES, "ignored", "pay", "repaired"].sort(), first.stderr);

  Object.assign(shop.routes, { "/": home(false), "/pay": form("voucher"), "/api/repaired": answering });
  const lookingAway = spec({ mask: ["#masked"], hide: ["#hidden"], ignoreRequests: ["/api/ignored"] }, [{ selector: "#waived", reason: "Known" }]);
  const { run, stdout } = await space.run(lookingAway, ["--pages", "home,pay"]);
  assert.deepEqual(namesIn(run.fixed), ["mended", "repaired"]);
  assert.deepEqual(namesIn(run.unchecked), ["distant", "hidden", "ignored", "masked", "pay"]);
  const attempts = (state) => namesIn(run.iterations[0].blocking.filter((attempt) => attempt.state === state));
  assert.deepEqual(["fixed", "unchecked", "waived"].map(attempts), [namesIn(run.fixed), namesIn(run.unchecked), ["waived"]]);

  assert.match(stdout, /not checked: VIS-\d+ .*masked line.*It is masked/);
  assert.match(stdout, /\(1 new, 2 fixed, 5 not checked, 1 waived\)/);
  assert.match(space.text("out/verification.md"), /## Not checked\n[^]*Its flow stopped before it got there/);
  assert.equal(space.text("out/junit.xml").match(/<skipped message="\w+, not checked/g).length, 5);
  const tab = await visit(t, pathToFileURL(space.path("out/report.html")).href);
  await expect(tab.locator("#news .figures")).toContainText("Not checked5");
  await expect(tab.locator("#unchecked li", { hasText: "distant line" })).toContainText("left out of this run. Not checked since run 2 on distant.");

  Object.assign(shop.routes, { "/pay": form("code"), "/api/pay": answering, "/distant": page(line("distant", false)) });
  const third = (await space.run(spec())).run;
  assert.deepEqual([namesIn(third.fixed), third.unchecked, third.escalation], [["distant", "pay"], [], null]);
  assert.deepEqual([namesIn(third.issues), third.counts.new], [["hidden", "ignored", "masked", "waived"], 0]);
});

test("waiving or accepting a failed step does not pass the steps after it", async () => {
  const shop = await site({ "/pay": form("voucher") });
  const space = workspace();
  const spec = (steps, more) => review({ capture: { target: { url: shop.url }, viewports: ONE_VIEWPORT, evidence: [], flows: [{ ...PAY, steps }] }, ...more });
  const waivers = [{ rule: "failed-step", reason: "Known" }];

  const waived = await space.run(spec(PAY.steps, { waivers, gate: { newOnly: true } }));
  assert.deepEqual([waived.code, waived.run.issues[0].standing], [1, "blocking"], waived.stderr);
  assert.match(waived.run.issues[0].recommendation, /The steps after it did not run/);
  await space.cli(["approve", "test", "--store", ".sightline", "--accept-findings"]);
  const approved = JSON.parse((await space.cli(["status", "test", "--store", ".sightline", "-o", "json"])).stdout);
  assert.deepEqual([approved.judgement, approved.verdict, approved.top_findings[0].state], [2, "fail", "new"]);

  const accepted = await space.run(spec(PAY.steps, { gate: { newOnly: true } }));
  assert.deepEqual([accepted.code, accepted.run.iterations, accepted.run.escalation], [1, [], null]);
  assert.equal((await space.run(spec(PAY.steps.slice(0, 1), { waivers }))).code, 0);
});
