// Pages whose pixels depend on time and chance.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { site } from "../support/site.js";
import { BLUE, GREEN, RED, bare, block, json, pagesOf, take } from "./support.js";

const paint = `document.body.innerHTML = '${block(GREEN, "100px")}'`;
const ticking = (api) =>
  bare(`<p id="out"></p><script>const counts = [0, 0, 0], tick = (at) => (counts[at]++, out.textContent = counts);
  setInterval(tick, 2000, 0); setInterval(tick, 400, 1); (function again() { tick(2); setTimeout(again, 300) })(); fetch("${api}")</script>`);
/** What a timer picks must not depend on whether a reply has come, and drawn a number, before it. */
const tip = bare(`<p id="out"></p><script>if (location.search) fetch("/answer").then(Math.random); setTimeout(() => (out.textContent = Math.random()), 600)</script>`);
const seen = [];
const routes = {
  "/quick": ticking("/answer"),
  "/slow": ticking("/answer-late"),
  "/awaited": bare(`${block(GREEN, "100px")}<script>setTimeout(() => { document.body.id = "ready"; setTimeout(() => fetch("/answer-late"), 20);
    setTimeout(() => (document.body.innerHTML = '${block(RED, "100px")}'), 1800) }, 1200)</script>`),
  "/tip": tip,
  "/chance": bare(`${block(BLUE, "100px")}<script>fetch("/seen?" + [Math.random(), Math.random(), crypto.randomUUID()])</script>`),
  "/debounced": bare(`${block(RED, "100px")}<script>const from = [Date.now(), performance.now()];
    setTimeout(() => { if (Date.now() - from[0] >= 900 && performance.now() - from[1] >= 900) { ${paint} } }, 900)</script>`),
  "/chart": bare(`<canvas id="chart" width="800" height="100" style="display: block"></canvas><script>const pen = chart.getContext("2d"), from = Date.now();
    (function draw() { const part = (Date.now() - from) / 600; pen.fillStyle = "#${GREEN}"; pen.fillRect(0, 0, 800, 100 * part); if (part < 1) requestAnimationFrame(draw) })()</script>`),
  "/impatient": bare(`${block(RED, "100px")}<script>setTimeout(() => { const { signal } = (stop = new AbortController()); setTimeout(() => stop.abort(), 1000);
    fetch("/answer", { signal }).then(() => { ${paint} }) }, 200)</script>`),
  "/giving-up": bare(`${block(RED, "100px")}<script>const stop = new AbortController(); setTimeout(() => stop.abort(), 1200);
    fetch("/never", { signal: stop.signal }).catch(() => { ${paint} })</script>`),
  "/polling": bare(`${block(RED, "100px")}<script>setInterval(() => { if (window.library) { ${paint} } }, 200); setTimeout(() => (window.library = {}), 700)</script>`),
  "/retrying": bare(`${block(RED, "100px")}<script>fetch("/job").then(() => setTimeout(() => fetch("/job").then(({ status }) => { if (status === 200) { ${paint} } }), 900))</script>`),
  "/guide": bare(`<meta http-equiv="refresh" content="5; URL='/new/guide'"><p>This page has moved.</p>`),
  "/leaving": bare(`${block(RED, "2000px")}<script>onscroll = () => location.replace("/new/leaving")</script>`),
};
let jobAsked;
const { url } = await site({
  ...routes,
  "/answer": json({}, 100),
  "/answer-late": json({}, 2500),
  "/never": () => {},
  "/seen": (request, response) => (seen.push(request.url.slice(6).split(",")), response.end()),
  "/job": (_, response) => response.writeHead(Date.now() - (jobAsked ??= Date.now()) < 800 ? 202 : 200, { "content-length": 0 }).end(),
  "/new/guide": bare(block(GREEN, "100px")),
  "/new/leaving": bare(block(GREEN, "100px")),
});

let run;
const isPainted = (id) => assert.equal(run.picture(id).rows(GREEN), 100);
before(async () => {
  const pages = [...pagesOf(routes, { slow: { settleTimeout: "1m" }, awaited: { waitFor: "#ready" } }), { name: "chance-again", path: "/chance" }, { name: "tip-again", path: "/tip?reply" }];
  run = await take(url, { pages, fixedTime: "2026-01-15T12:00:00Z" });
});

test("timers end in the same state however slow the server was", () => assert.ok(run.bytes("quick").equals(run.bytes("slow"))));

test("Math.random gives the same numbers on each load, and crypto does not", () => {
  const [first, second] = seen;
  assert.deepEqual(first.map((value, at) => value === second[at]), [true, true, false]);
  assert.notEqual(first[0], first[1]);
});

test("what a timer picks at random does not depend on the replies before it", () => assert.ok(run.bytes("tip").equals(run.bytes("tip-again"))));

test("timers are held again once the awaited element has come", () => isPainted("awaited"));

test("a timer that is run early finds that its time has passed", () => isPainted("debounced"));

test("an animation that is timed by a pinned date comes to its end", () => isPainted("chart"));

test("a request is not timed out, and a retry is not made, ahead of time", () => ["impatient", "retrying"].forEach(isPainted));

test("a request that is too slow for its page is given up, and a loop finds what a timer has brought", () => ["giving-up", "polling"].forEach(isPainted));

test("a page that sends its visitor on, or leaves in the middle of its shot, is taken where it ends", () => ["guide", "leaving"].forEach(isPainted));
