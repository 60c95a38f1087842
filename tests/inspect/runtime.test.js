import assert from "node:assert/strict";
import { test } from "node:test";

import { page } from "../support/site.js";
import { inspect, rulesOf } from "./support.js";

const answer =
  (status, body = "", headers = {}) =>
  (_, response) =>
    response.writeHead(status, { "content-type": "text/html", ...headers }).end(body);
const throws = (order) =>
  page(`<p>Order ${order}</p><script>const error = new Error("No order ${order}"); console.error(String(error)); throw error</script>`);
const fetches = (url) => page(`<p>It asks for ${url}</p><script>fetch("${url}").catch(() => {})</script>`);
const FULL = ["Files", "Photos", "Mail", "Backups", "Notes"].map((name) => `<p>${name} take up a part of the space that this account has.</p>`).join("");

const pages = {
  first: throws(17),
  second: throws(9021),
  "server-error": fetches("/api/500"),
  "not-found": fetches("/api/404"),
  redirect: fetches("/api/302"),
  blocked: fetches("http://blocked.invalid/"),
  rejected: page(`<p>It asks another host</p><script>fetch("http://blocked.invalid/")</script>`),
  "rejected-too": page(`<p>It asks two hosts</p><script>fetch("http://blocked.invalid/").catch(() => {}); fetch("/api/dropped")</script>`),
  still: page(`${FULL}<div role="progressbar" aria-label="Storage" style="width: 120px; height: 8px; background: #06c"></div>`),
  "spinning-unseen": page(`${FULL}<div style="height: 0; overflow: hidden"><p>Loading…</p></div>`),
  mounted: page(`<p>It looks for its server</p><script>fetch("/mounted/api/ping").then(() => fetch("/api/ping"))</script>`),
  blank: "<!doctype html><html lang=en><title>Shop</title><div id=app></div>",
  crashed: "<!doctype html><html lang=en><title>Shop</title><h1>Something went wrong</h1>",
  gone: answer(404, page("")),
  "meant-gone": answer(404, page("")),
  spinning: page(
    `<div role="progressbar" aria-label="Loading" style="width: 24px; height: 24px; border: 3px solid"></div>`,
  ),
  expecting: page(
    `<p id="away" class="here debug" style="position: absolute; left: -999px">Away</p><p class="here">Here</p><p class="debug">Debug</p>`,
  ),
  noisy: page(`<p>Noise</p><script>for (let at = 0; at < 150; at++) console.error("Noise", at); throw new Error("Late")</script>`),
  rounded: page(`<input aria-label="Name" value="Ada" style="border-radius: calc(50% - 2px); text-indent: calc(5% + 1px)">`),
};
const settings = {
  "meant-gone": { expectStatus: 404 },
  crashed: { expectStatus: 200 },
  expecting: { expectVisible: [".here", "#away", "#nowhere"], expectAbsent: [".debug", ".other"] },
};
const { on, run, manifest } = await inspect(pages, {
  routes: {
    "/api/500": answer(500),
    "/api/ping": answer(200, "{}", { "content-type": "application/json" }),
    "/api/dropped": (request) => request.socket.destroy(),
    "/refused": answer(422, page("")),
    "/api/302": answer(302, "", { location: "/" }),
    "/form": page(`<button onclick="fetch('/api/save')">Save</button>`),
  },
  pages: Object.keys(pages).map((name) => ({ name, path: `/${name}`, ...settings[name] })),
  flows: [{ name: "save", path: "/form", steps: [{ click: { selector: "text=Save" } }] }, { name: "refused", path: "/refused", steps: [{ expect: { selector: "h1" } }] }],
  ignoreRequests: ["**/refused"],
});
const graded = (name) => on(name).map(({ rule, severity }) => `${severity} ${rule}`);

test("one exception is one high issue, whatever pages it is on and however it is logged", () => {
  assert.deepEqual(graded("first"), ["high uncaught-exception"]);
  assert.deepEqual(on("first"), on("second"));
  assert.equal(run.verdict, "fail");
});

test("a 5xx from the target is high and a 404 is not", () => {
  assert.deepEqual([graded("server-error"), graded("not-found")], [["high failed-request"], ["medium failed-request"]]);
});

test("a redirect and a request that allowedHosts blocked are no findings", () => {
  assert.deepEqual([...on("redirect"), ...on("blocked")], []);
});

test("a request that is tried below the page's path and then answered at the root is no finding", () => {
  assert.deepEqual(graded("mounted"), []);
});

test("a rejection that allowedHosts caused is no finding, and the run names the host", () => {
  assert.deepEqual(graded("rejected"), []);
  assert.match(manifest.notes.join("\n"), /allowedHosts blocked blocked\.invalid, which made a script of rejected fail/);
});

test("a blocked host does not excuse the rejection of another request", () => {
  assert.ok(graded("rejected-too").includes("high uncaught-exception"));
});

test("a 404 that a step of a flow brings about blocks", () => {
  assert.deepEqual(graded("save"), ["high failed-request"]);
  assert.equal(on("save")[0].standing, "blocking");
});

test("a blank page is critical", () => {
  assert.deepEqual(graded("blank"), ["critical blank-page"]);
});

test("an error page is found by its status or by its words, unless it is expected", () => {
  assert.deepEqual(
    [graded("gone"), graded("crashed"), graded("meant-gone")],
    [["high error-page"], ["high error-page"], []],
  );
});

test("a spinner that outlasts the wait is found", () => {
  assert.deepEqual(rulesOf(on("spinning")), ["endless-spinner"]);
});

test("a bar that stands still is no spinner, nor is one that nobody can see", () => {
  assert.deepEqual([graded("still"), graded("spinning-unseen")], [[], []]);
});

test("expectVisible and expectAbsent name the selectors that are not as expected", () => {
  const unmet = on("expecting").map(({ rule, occurrences }) => `${rule} ${occurrences[0].selector}`);
  assert.deepEqual(unmet.sort(), ["expect-absent .debug", "expect-visible #away", "expect-visible #nowhere"]);
});

test("a flood of console errors does not hide an exception", () => {
  assert.ok(graded("noisy").includes("high uncaught-exception"));
});

test("a flow's own page may answer with an error if that is ignored, and a length may be a sum", () => {
  assert.deepEqual([graded("refused"), graded("rounded")], [[], []]);
});
