// Stubs, expected statuses, setup and cleanup.
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { json, redirect, reply, take } from "./support.js";

const orders = (onError) => `<!doctype html><html lang="en"><title>Orders</title><link rel="icon" href="data:,">
<style>@keyframes turn { to { rotate: 1turn } }</style><header><a href="/">Shop</a></header>
<main id="list"><div class="spinner" role="progressbar" style="width: 30px; height: 30px; border: 4px dotted; animation: turn 1s infinite"></div></main>
<script>setInterval(() => {}, 500); fetch("/api/orders?page=1").then(async (reply) => {
  if (!reply.ok) throw new Error("refused");
  const raw = await reply.text();
  list.innerHTML = "<h1>Orders</h1>" + (JSON.parse(raw).items.map(({ name }) => "<p>" + name).join("") || "<p>No orders yet") + "<p>" + (/\\d{20}/.exec(raw) ?? "");
})${onError}</script>`;
const ORDERS = orders(`.catch(() => (list.innerHTML = "<h1 role='alert'>Something went wrong</h1>"))`);
const API = reply("application/json", '{"id": 12345678901234567891, "items": [{"name": "Tea"}, {"name": "Jam"}]}');
const stubbed = (name, stub, path = "/orders") => ({ name, path, stubs: [{ url: "/api/orders", ...stub }] });
const judge = (url, capture, space = workspace()) => space.run(review({ capture: { target: { url }, viewports: ONE_VIEWPORT, evidence: ["layout"], ...capture } }));

test("stubs show a page empty, failed, waiting and with other data, and none of that is a finding", async () => {
  const { url } = await site({ "/": page(""), "/orders": ORDERS, "/api/orders": API });
  const pages = [
    stubbed("empty", { body: '{"items": []}' }),
    stubbed("down", { status: 500 }),
    stubbed("offline", { fail: true }),
    stubbed("waiting", { delay: "1h" }),
    stubbed("slow", { delay: "300ms" }),
    stubbed("long", { patch: { "/items/*/name": "Marmalade" } }),
    { name: "plain", path: "/orders" },
  ];
  const space = workspace();
  const { run, manifest } = await judge(url, { pages, pageDefaults: { stubs: [{ url: "**/analytics/**", status: 204 }] } }, space);
  const said = ({ evidence }) => space.json("out", evidence).layout.elements.flatMap((one) => one.text ?? []).slice(1).join(" ");
  assert.deepEqual(Object.fromEntries(manifest.shots.map((shot) => [shot.page, [said(shot), ...(shot.simulated ?? [])]])), {
    empty: ["Orders No orders yet", "data"],
    down: ["Something went wrong", "error"],
    offline: ["Something went wrong", "error"],
    waiting: ["", "waiting"],
    slow: ["Orders Tea Jam 12345678901234567891"],
    long: ["Orders Marmalade Marmalade 12345678901234567891", "data"],
    plain: ["Orders Tea Jam 12345678901234567891"],
  });
  assert.deepEqual([run.verdict, run.issues.map(({ rule }) => rule)], ["pass", []]);
});

test("a stub excuses only its own error, and one that did nothing fails its page", async () => {
  const broken = (_, response) => response.writeHead(500).end();
  const other = page(`<script>fetch("/api/save", { method: "POST" }); fetch("/api/save")</script>`);
  const { url } = await site({ "/": page(""), "/orders": ORDERS, "/fragile": orders(""), "/other": other, "/api/orders": API, "/api/save": broken });
  const pages = [
    stubbed("throws", { status: 500 }, "/fragile"),
    stubbed("other", { url: "/api/save", method: "POST", status: 500 }, "/other"),
    stubbed("typo", { url: "/api/order", status: 500 }),
    stubbed("misfit", { patch: { "/rows/*/name": "Marmalade" } }),
  ];
  const { manifest } = await take(url, { pages, pageDefaults: { settleTimeout: "1s" } });
  const [throws, mixed] = manifest.shots;
  assert.deepEqual([throws.console[0].uncaught, throws.requests, mixed.requests.map(({ method }) => method)], [true, undefined, ["GET"]]);
  assert.deepEqual(manifest.failures.map(({ page, reason }) => [page, reason]), [["typo", "StubUnused"], ["misfit", "StubUnused"]]);
  assert.match(manifest.failures[1].message, /nothing at \/rows\/\*\/name/);
});

test("a stub hides neither a broken preflight nor an error page that it did not cause", async () => {
  const api = await site({ "/orders": (request, response) => response.writeHead(request.method === "OPTIONS" ? 405 : 200, { "access-control-allow-origin": "*" }).end("{}") });
  const asking = page(`<script>for (const path of ["/orders", "/stock"]) fetch("${api.url}" + path, { headers: { "x-team": "a" } }).catch(() => {})</script>`);
  const { url } = await site({ "/": page(""), "/asking": asking, "/down": ORDERS.replace("/api/orders?page=1", "/analytics/hit") });
  const pages = [{ name: "asking", path: "/asking", stubs: [{ url: `${api.url}/stock`, body: "{}" }] }, { name: "down", path: "/down" }];
  const { run, manifest } = await judge(url, { pages, pageDefaults: { stubs: [{ url: "**/analytics/**", fail: true }] } });
  assert.deepEqual(manifest.shots[0].requests.map((request) => request.url), [`${api.url}/orders`]);
  const blocking = run.issues.filter(({ standing }) => standing === "blocking");
  assert.deepEqual(blocking.map(({ rule, occurrences }) => `${occurrences[0].page} ${rule}`).sort(), ["asking failed-request", "down error-page"]);
});

test("a step may expect a refusal, must then get it, and runs in each colour scheme that its flow names", async () => {
  const form = (note) => page(`${note}<form method="post" action="/join"><button style="padding: 12px">Join</button></form><button id="save" style="padding: 12px" onclick="fetch('/save', { method: 'POST' }); fetch('/inbox')">Save</button>`);
  const join = (_, response) => response.writeHead(422, { "content-type": "text/html" }).end(form("<p>Give your name.</p>"));
  const { url } = await site({ "/": form(""), "/join": join, "/save": json({}), "/inbox": (request, response) => response.writeHead(request.headers.referer.endsWith("?guest") ? 403 : 204).end() });
  const flows = [
    { name: "refused", colorSchemes: ["light", "dark"], steps: [{ click: { selector: "text=Join" }, expectStatus: 422 }, { expect: { text: "Give your name" } }] },
    { name: "stubbed", stubs: [{ url: "/save", status: 503 }], steps: [{ click: { selector: "#save" } }] },
    { name: "accepted", path: "/?guest", steps: [{ click: { selector: "#save" }, expectStatus: 403, timeout: "1s" }] },
  ];
  const { run, manifest } = await judge(url, { flows });
  assert.deepEqual(run.issues.map(({ rule, occurrences }) => [rule, occurrences[0].page]), [["failed-step", "accepted"], ["failed-request", "accepted"]]);
  assert.deepEqual(manifest.shots.filter(({ step }) => step === 2).map(({ id }) => id), ["refused--small--step-02", "refused--small--dark--step-02"]);
});

async function withProjects() {
  const [projects, made] = [new Set(), []];
  const api = async (request, response) => {
    if (request.headers["x-key"] !== "admin") return redirect("/login")(request, response);
    const { name } = JSON.parse(await text(request));
    if (request.method === "DELETE") return response.writeHead(projects.delete(name) ? 204 : 404).end();
    made.push(name);
    return response.writeHead(projects.add(name) && 201).end();
  };
  const project = (request, response) => response.writeHead(projects.has(request.url.split("=")[1]) ? 200 : 404, { "content-type": "text/html" }).end(page("<p>A project</p>"));
  const save = `<button onclick="fetch('/nowhere', { method: 'POST' })">Save</button>`;
  const app = await site({ "/": page(save), "/api/projects": api, "/project": project });
  const call = (method, more) => ({ request: { method, path: "/api/projects", body: '{"name": "demo-$(unique)"}' }, ...more });
  const logins = [{ name: "guest", headers: [{ name: "x-key", value: "guest" }] }, { name: "admin", headers: [{ name: "x-key", value: "admin" }] }];
  const spec = { logins, setup: { as: "admin", steps: [call("POST", { expectStatus: 201 })] }, cleanup: { as: "admin", steps: [call("DELETE"), call("DELETE", { optional: true })] } };
  return { ...app, projects, made, call, spec: { ...spec, pages: [{ name: "project", path: "/project?name=demo-$(unique)" }] } };
}

test("setup makes data under a name that is unique to the run, and cleanup removes it", async () => {
  const { url, spec, projects, made } = await withProjects();
  const flows = [{ name: "open", steps: [{ goto: { path: "/project?name=demo-$(unique)" } }] }];
  const runs = [await take(url, { ...spec, flows }), await take(url, spec)];
  assert.deepEqual([runs.map((run) => run.shot("project--guest").status), new Set(made).size, projects.size, runs[0].manifest.notes], [[200, 200], 2, 0, []]);
  assert.equal(runs[0].manifest.shots.at(-1).action.description, "goto /project?name=demo-$(unique)");
});

test("a failed setup ends the capture but is cleaned up, and a failed cleanup is a note", async () => {
  const { url, spec, projects, made, call } = await withProjects();
  const failed = await take(url, { ...spec, setup: { as: "admin", steps: [call("POST"), { click: { selector: "button" } }] } });
  assert.deepEqual([failed.manifest.error.reason, made.length, projects.size], ["SetupFailed", 1, 0]);
  assert.match(failed.manifest.error.message, /step 2 \(click button\): POST .*nowhere was answered with 404/);
  const { manifest, code } = await take(url, { ...spec, cleanup: { steps: [call("DELETE")] } });
  assert.match(manifest.notes.join(), /may still be in the application: cleanup failed at step 1 .*sent on to a login/);
  assert.equal(code, 0);
});

test("cleanup goes on after a request that failed or was only sent elsewhere", async () => {
  const { url, spec, projects, call, routes } = await withProjects();
  routes["/old"] = (_, response) => response.writeHead(308, { location: "/old/" }).end();
  const { manifest } = await take(url, { ...spec, cleanup: { as: "admin", steps: [{ request: { method: "DELETE", path: "/old" } }, call("DELETE")] } });
  assert.match(manifest.notes.join(), /cleanup failed at step 1 .*sent on to \/old\//);
  assert.equal(projects.size, 0);
});
