// What users can say about pages, and pages that go wrong.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { freePort } from "../support/apps/process.js";
import { ONE_VIEWPORT, review, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { GREEN, bare, block, json, pagesOf, reply, take } from "./support.js";

test("a page that hangs, crashes or never shows its element fails with a reason, and the others go on", async () => {
  const routes = {
    "/hang": bare("<script>setTimeout(() => { for (;;); }, 50)</script>"),
    "/crash": bare("<script>setTimeout(() => { for (const kept = []; ; ) kept.push(new Array(3e7).fill(0.5)) })</script>"),
    "/absent": bare(`<script>fetch("/never")</script>`),
    "/reset": (request) => request.socket.destroy(),
    "/alert": bare(`<script>alert("Hello"); confirm("Sure?")</script>${block(GREEN, "100px")}`),
  };
  const { url } = await site({ ...routes, "/never": () => {} });
  const run = await take(url, { pages: pagesOf(routes, { hang: { timeout: "5s" }, crash: { timeout: "2m" }, absent: { waitFor: "#orders", timeout: "5s" } }) });
  assert.deepEqual(run.manifest.failures.map(({ reason }) => reason), ["PageHung", "PageCrashed", "WaitTimeout", "NavigationFailed"]);
  assert.match(run.failure("absent").message, /#orders did not appear.*still pending: .*\/never/);
  assert.deepEqual([run.code, run.manifest.shots.length, run.picture("alert").rows(GREEN)], [2, 1, 100]);
});

test("under a strict Content-Security-Policy everything works and the policy stays on", async () => {
  const { url, requests } = await site({
    "/": (_, response) => {
      response.writeHead(200, { "content-type": "text/html", "content-security-policy": "default-src 'none'; require-trusted-types-for 'script'" });
      response.end(`<!doctype html><title>Strict</title><p class="clock">12:00</p><h1>Chat</h1><button></button><script>document.write("Injected")</script>`);
    },
  });
  const run = await take(url, { evidence: ["layout", "accessibility"], mask: [".clock"], hide: ["h1"] });
  const evidence = JSON.stringify(run.space.json("out", run.shot("home").evidence));
  assert.match(evidence, /button-name/);
  assert.doesNotMatch(evidence, /Injected|heading "Chat"/);
  assert.deepEqual([run.picture("home").at(400, 20), run.shot("home").console.length, requests.at(-1).url], ["ff00ff", 1, "/"]);
});

test("scheme, locale, time zone, clock, scale and touch reach the page, and no page sees what another stored", async () => {
  const report = `<meta name="viewport" content="width=device-width"><script>fetch("/seen?" + [matchMedia("(prefers-color-scheme: dark)").matches, new Date().toLocaleString(), navigator.maxTouchPoints,
    localStorage.left, document.cookie, window.name].join("|")); localStorage.left = document.cookie = window.name = "behind=1"</script>
    <style>@media (resolution: 2dppx) and (pointer: coarse) and (device-width: 300px) { body { background: #${GREEN} } }</style><div style="height: 500px"></div>`;
  const { url, requests } = await site({ "/": bare(report), "/seen": json({}) });
  const viewports = [{ name: "phone", width: 300, height: 400, scale: 2, touch: true }];
  const pages = ["a", "b", "c"].map((name) => ({ name, path: "/", scrollPositions: [50] }));
  const run = await take(url, { viewports, pages, colorSchemes: ["light", "dark"], locale: "de-DE", timeZone: "Asia/Tokyo", fixedTime: "2026-01-15T12:00:00Z" });
  const seen = new Set(requests.filter((one) => one.url.startsWith("/seen")).map((one) => decodeURI(one.url.slice(6))));
  assert.deepEqual([...seen].sort(), ["false|15.1.2026, 21:00:00|1|||", "true|15.1.2026, 21:00:00|1|||"]);
  assert.deepEqual([run.picture("a--phone--dark").width, run.picture("a--phone").height], [600, 1000]);
  assert.deepEqual(run.manifest.shots.map(({ id }) => run.picture(id).at(10, 10)), Array(12).fill(GREEN));
});

test("a page is not disturbed by the one that its tab showed before", async () => {
  const routes = {
    "/database": bare(`<script>indexedDB.open("tour").onupgradeneeded = () => (document.body.style = "background: #${GREEN}; height: 9px")</script>`),
    "/jealous": bare(`<body style="background: #${GREEN}; height: 9px"><script>document.cookie = "mine=1"; setInterval(() => document.cookie || location.assign("/elsewhere"), 5)</script>`),
  };
  const slowly = (html) => reply("text/html", html, 300);
  const { url } = await site({ "/": page(""), "/database": slowly(routes["/database"]), "/jealous": slowly(routes["/jealous"]) });
  const pages = Object.keys(routes).flatMap((path) => [1, 2, 3, 4, 5].map((number) => ({ name: path.slice(1) + number, path, waitFor: "body[style]" })));
  const run = await take(url, { pages, pageDefaults: { timeout: "20s" } });
  assert.deepEqual(pages.map(({ name }) => [run.shot(name).url, run.picture(name).at(10, 10)]), pages.map(({ path }) => [url + path, GREEN]));
});

test("a review with a failed page does not pass, in whichever environment --url names", async () => {
  const { url } = await site({ "/": page(""), "/gone": (request) => request.socket.destroy() });
  const pages = [{ name: "home", path: "/" }, { name: "gone", path: "/gone" }];
  const spec = { capture: { target: { url: `http://127.0.0.1:${await freePort()}` }, viewports: ONE_VIEWPORT, pages } };
  const { code, run, manifest } = await workspace().run(review(spec), ["--url", url]);
  assert.deepEqual([code, run.verdict, manifest.shots.map((shot) => shot.url)], [2, null, [`${url}/`]]);
  assert.match(run.error.message, /page gone was not captured/);
});

test("instances are given or resolved, and a subset is taken on request", async () => {
  const orders = { items: [{ id: 1, status: "paid", total: 5 }, { id: 7, status: "overdue", total: 9.5 }] };
  const { url } = await site({ "/api/orders": json(orders), "/api/orders/1": json({ id: 1 }), "/api/orders/7": json({ id: 7 }), "/orders/1": page(""), "/orders/7": page("") });
  const resolve = (where) => ({ from: "/api/orders", items: "body.items", where, params: { id: "item.id" } });
  const instances = [{ label: "first", params: { id: "1" } }, { label: "overdue", resolve: resolve("item.status == 'overdue' && item.total > 0") }, { label: "lost", resolve: resolve("item.status == 'lost'") }];
  const pages = [{ name: "home", path: "/" }, { name: "order", path: "/orders/{id}", api: ["/api/orders/{id}"], instances, expectVisible: ["h1", "#buy"], video: true }];
  const run = await take(url, { label: "launch", pages, target: { requires: [{ path: "/api/orders", expression: "size(body.items) > 0" }] } }, { args: ["--pages", "order"] });
  const overdue = run.shot("order--overdue");
  assert.deepEqual([run.manifest.selection, run.manifest.shots.map((shot) => shot.url)], [["order"], [`${url}/orders/1`, `${url}/orders/7`]]);
  assert.deepEqual([run.space.json("out", overdue.api[0].file), overdue.expectations.map(({ boxes }) => boxes.length > 0)], [{ id: 7 }, [true, false]]);
  assert.ok(statSync(run.space.path("out", overdue.video)).size > 0);
  assert.match(run.failure("order").message, /no instance lost: of 2 items, none satisfies/);
  assert.match(run.manifest.name, /^\d{4}-\d\d-\d\d-launch$/);
});

test("a capture that cannot start, or runs out of time, ends with a named reason", async () => {
  const { url } = await site({ "/": page(""), "/api": json({ items: [] }), "/never": () => {} });
  const reason = async (...given) => (await take(...given)).manifest.error.reason;
  assert.equal(await reason(`http://127.0.0.1:${await freePort()}`, { target: { readyTimeout: "1s" } }), "TargetUnreachable");
  assert.equal(await reason(url, { target: { healthPath: "/healthz", readyTimeout: "1s" } }), "TargetUnhealthy");
  assert.equal(await reason(url, { target: { readyTimeout: "1s", requires: [{ path: "/api", expression: "size(body.items) > 0" }] } }), "RequirementNotMet");
  assert.equal(await reason(url, {}, { env: { SIGHTLINE_BROWSER: "no-such-browser" } }), "BrowserMissing");
  const late = await take(url, { timeout: "15s", pages: [{ name: "home", path: "/" }, { name: "slow", path: "/never" }] });
  assert.deepEqual([late.manifest.error.reason, late.manifest.shots.length], ["Timeout", 1]);
  assert.match(late.manifest.error.message, /1 of 2 were not taken \(slow--small\)/);
});

test("pages are discovered from sitemaps, stories and links, never by signing out, and a cut is reported", async () => {
  const urls = (kind, entry, paths) => `\ufeff<?xml version="1.0"?>\r\n<${kind}>${paths.map((path) => `<${entry}><loc>https://shop.example${path}</loc></${entry}>`).join("")}</${kind}>`;
  const { url, requests } = await site({
    "/sitemap.xml": reply("text/xml", urls("sitemapindex", "sitemap", ["/more.xml.gz", "/sitemap.xml"])),
    "/more.xml.gz": reply("application/gzip", gzipSync(urls("urlset", "url", ["/about", "/logout"]))),
    "/book/index.json": json({ entries: { "button--primary": { type: "story" }, "button--docs": { type: "docs" } } }),
    "/": page(`<a href="/bye">Sign out</a><a href="/about#team">About</a><a href="https://other.example/">Other</a><a href="/shop">Shop</a>`),
    "/shop": page(`<a href="/deep">Deep</a><a href="/deeper">Deeper</a>`),
  });
  const run = await take(url, { discover: { sitemap: "/sitemap.xml", storybook: "/book/index.json", links: true, maxPages: 5 } });
  assert.deepEqual(run.manifest.shots.map((shot) => `${shot.page} ${shot.url.replace(url, "")}`), ["home /", "about /about", "button-primary /book/iframe.html?id=button--primary&viewMode=story", "shop /shop", "deep /deep"]);
  assert.match(run.manifest.notes[0], /maxPages \(5\); at least 1 more/);
  assert.deepEqual(run.manifest.coverage, { taken: 5, found: 6 });
  assert.deepEqual(requests.filter((one) => /logout|bye/.test(one.url)), []);
});

test("a link that turns out to be a download is no page", async () => {
  const { url } = await site({ "/": page(`<a href="/export">Export</a>`), "/export": (_, response) => response.setHeader("content-disposition", "attachment").end("a,b") });
  const { code, manifest } = await take(url, { discover: { links: true } });
  assert.deepEqual([code, manifest.shots.map((shot) => shot.page)], [0, ["home"]]);
});
