import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { page } from "../support/site.js";
import { inspect, PHONE, rulesOf } from "./support.js";

const PASSWORD = "correct horse battery";
const strict = (body) => (_, response) =>
  response
    .writeHead(200, {
      "content-type": "text/html",
      "content-security-policy": "default-src 'none'; require-trusted-types-for 'script'",
    })
    .end(`<!doctype html><html lang="en"><title>Strict</title>${body}`);

const { on, folder, manifest } = await inspect(
  {
    strict: strict(
      `<p>Total: NaN</p><button></button><script>document.body.textContent = "The policy was off"</script>`,
    ),
    shadow: page(`<shop-price></shop-price><script>
      document.querySelector("shop-price").attachShadow({ mode: "closed" }).innerHTML = '<b style="color: #bbb">Twelve euros</b>'</script>`),
    framed: page(
      `<iframe title="Basket" src="/inner" style="width: 500px; height: 300px; margin-left: 100px"></iframe>`,
    ),
    login: page(
      `<label>Password <input type="password" value="${PASSWORD}"></label><label>Shown <input name="new-password" value="${PASSWORD}"></label>`,
    ),
  },
  { routes: { "/inner": page(`<p class="note" style="color: #ccc">The basket is empty</p><input>`) } },
);

test("a page under a strict Content-Security-Policy is inspected with the policy on", () => {
  assert.deepEqual(rulesOf(on("strict")), ["axe/button-name", "console-error", "failed-request", "placeholder-text"]);
});

test("text in a closed shadow root is measured", () => {
  assert.match(on("shadow", "contrast")[0].occurrences[0].selector, /shop-price b$/);
});

test("defects in a frame are placed on the shot and named through the frame", () => {
  assert.deepEqual(rulesOf(on("framed")), ["axe/label", "contrast"]);
  const [{ selector, box }] = on("framed", "contrast")[0].occurrences;
  assert.match(selector, /iframe >> .*p\.note$/);
  assert.ok(box.x > 116 && box.x < 140, `the box is at ${box.x}`);
});

test("a password is in no file of the run", () => {
  const { evidence } = manifest.shots.find(({ page }) => page === "login");
  assert.match(folder.json("out", evidence).accessibility_tree, /textbox "Password"/);
  const files = readdirSync(folder.path("out"), { recursive: true }).filter((name) => /\.(json|md|html)$/.test(name));
  assert.deepEqual(
    files.filter((name) => folder.text("out", name).includes(PASSWORD)),
    [],
  );
});

test("one defect keeps one fingerprint across pages, viewports, data and positions", async () => {
  const header = (user, offset, hash) =>
    page(
      `${"<p>More</p>".repeat(offset)}<header id="h${hash}" class="top css-${hash}"><div class="user" style="width: 60px; overflow: hidden; white-space: nowrap">${user}</div></header>`,
    );
  const viewports = [...PHONE, { name: "wide", width: 900, height: 600 }];
  const before = await inspect(
    { a: header("Ada Lovelace", 0, "1x2y3z"), b: header("Ada Lovelace", 2, "1x2y3z") },
    { viewports, evidence: ["layout"] },
  );
  const after = await inspect({ c: header("Grace Hopper", 5, "9q8r7s") }, { evidence: ["layout"] });
  assert.deepEqual(
    before.issues.map(({ rule, occurrences }) => [rule, occurrences.length]),
    [["clipped-text", 4]],
  );
  assert.equal(after.issues[0].fingerprint, before.issues[0].fingerprint);
});

test("a waiver of the worst place of a cause leaves the others at their own severity", async () => {
  const cut = (width) =>
    page(`<div class="name" style="width: ${width}px; overflow: hidden; white-space: nowrap">Ada Lovelace of London</div>`);
  const { issues, run } = await inspect(
    { worst: cut(40), other: cut(140) },
    { evidence: ["layout"], waivers: [{ page: "worst", reason: "Known" }] },
  );
  assert.deepEqual(
    [issues.map(({ severity, occurrences }) => [severity, occurrences.length]), run.verdict],
    [[["medium", 2]], "warn"],
  );
});
