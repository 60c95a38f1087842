// The faults that people report of screenshots, a small page for each.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { before, describe, test } from "node:test";
import { site } from "../support/site.js";
import { workspace } from "../support/sightline.js";
import { BLUE, GREEN, MASK, RED, bare, block, json, pagesOf, reply, take } from "./support.js";

const square = (colour) => `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="100"><rect width="800" height="100" fill="#${colour}"/></svg>`;
const paint = `document.body.innerHTML = '${block(GREEN, "100px")}'`;
const space = workspace();
function moving(file) {
  execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "testsrc=size=96x64:rate=25:duration=2", "-pix_fmt", file.endsWith("gif") ? "rgb8" : "yuv420p", space.path(file)]);
  return readFileSync(space.path(file));
}
const animated = (delay) =>
  bare(`<style>@keyframes go { to { margin-left: 700px } } @keyframes in { from { opacity: 0 } } .go { width: 50px; animation: go 1.3s linear infinite }</style>
  <div style="background: #${GREEN}; height: 50px; animation: in 60s"></div>${block(RED, "20px", "class=go")}
  <svg width="300" height="30"><rect width="30" height="30"><animate attributeName="x" to="270" dur="1.1s" repeatCount="indefinite"/></rect></svg>
  <img src="/moving.gif"><img src="/moving.svg"><video src="/moving.webm" autoplay muted loop></video><input autofocus><p id="host"></p>
  <iframe srcdoc="<style>@keyframes go { to { margin-left: 200px } }</style><p style='animation: go 1s infinite'>Framed"></iframe>
  <script>host.attachShadow({ mode: "closed" }).innerHTML = "<style>@keyframes go { to { margin-left: 200px } }</style><p style='animation: go 1s infinite'>Shadow";
  setTimeout(() => {}, ${delay})</script>`);

/** A list of a hundred rows that draws twenty. */
const virtual = (style, scroller, source) =>
  bare(`<main id="pane" style="${style}"><div id="list" style="position: relative; height: 4000px"></div></main><script>(${source}.onscroll = () => {
    const first = Math.min(80, Math.floor(${scroller}.scrollTop / 40));
    list.innerHTML = Array.from({ length: 20 }, (_, at) => \`<div style="position: absolute; top: \${(first + at) * 40}px; width: 100%; height: 40px; background: #${GREEN}">Row \${first + at}</div>\`).join("") })()</script>`);
const other = await site({ "/": bare(block(GREEN, "400px")) });

const layout = {
  "/sections": bare(block(RED, "100vh") + block(GREEN, "100vh") + block(BLUE, "100dvh")),
  "/inner": bare(`<style>html, body { height: 100%; overflow: hidden }</style><div style="position: fixed; inset: 0; display: flex; flex-direction: column">
    <header style="height: 50px; flex: none; background: #000"></header><main style="flex: 1; overflow: auto">${block(RED, "100%") + block(GREEN, "1000px") + block(BLUE, "100px")}</main></div>`),
  "/masked": bare(`${block(RED, "1000px")}${block(RED, "50px", "class=clock")}<iframe style="border: 0; width: 800px; display: block" srcdoc='${bare(block(RED, "30px", "class=clock"))}'></iframe>
    <div><template shadowrootmode="open">${block(RED, "20px", "class=clock")}</template></div>${block(BLUE, "40px", "class=chat")}`),
  "/fontless": bare(`<style>@font-face { font-family: Late; src: url(/never/font) }</style><p style="font-family: Late">Orders</p>`),
  "/element": bare(block(RED, "900px") + `<div id="card" style="width: 500px; height: 700px; background: #${GREEN}"></div>`),
};
const routes = {
  ...layout,
  "/tall": bare(block(RED, "10px") + block(GREEN, "19980px") + block(BLUE, "10px")),
  "/too-tall": bare(block(GREEN, "40000px")),
  "/lazy": bare(`${block(RED, "4000px")}<img loading="lazy" src="/green.svg" style="display: block"><div style="content-visibility: auto">${block(GREEN, "100px")}</div>
    ${block(BLUE, "100px", "id=late")}${block(RED, "2000px")}<script>late.style.opacity = 0; late.style.transition = "opacity 5s";
    new IntersectionObserver(([entry]) => (late.style.opacity = +entry.isIntersecting)).observe(late)</script>`),
  "/endless": bare(`${block(RED, "1000px")}<script>onscroll = () => scrollY + innerHeight >= document.body.scrollHeight && document.body.insertAdjacentHTML("beforeend", '${block(RED, "700px")}')</script>`),
  "/chatty": bare(`<script>new EventSource("/events").onmessage = () => { ${paint} }; new WebSocket(location.origin.replace("http", "ws"));
    setInterval(() => fetch("/poll?t=" + Date.now()), 200)</script>`),
  "/workers": bare(`<script>new Worker("/worker.js"); navigator.serviceWorker.register("/worker.js"); fetch("/unread");
    new SharedWorker("/worker.js").port.onmessage = () => { ${paint} }</script>`),
  "/halves": (_, response) => {
    const colourAll = `for (const row of document.querySelectorAll("div")) row.style.background = "#${GREEN}"`;
    response.writeHead(200, { "content-type": "text/html" });
    response.write(bare(`<script>new MutationObserver((_, self) => { if (document.querySelector("div")) { self.disconnect(); ${colourAll} } }).observe(document.body, { childList: true })</script>${block(RED, "50px")}`));
    setTimeout(() => response.end(block(RED, "50px")), 500);
  },
  "/late": bare(`<script>onload = () => setTimeout(() => fetch("/slow").then(() => fetch("/slow?2")).then(() => { ${paint} }), 400)</script>`),
  "/trickle": bare(`<script>fetch("/drip").then((reply) => reply.json()).then(() => { ${paint} })</script>`),
  "/spinner": bare(`<p>Loading…</p><script>setTimeout(() => { ${paint} }, 2000)</script>`),
  "/skeleton": bare(`<style>@keyframes a { 50% { opacity: .4 } }</style><p>Orders</p><div style="height: 40px; background: #ddd; animation: a 1s infinite"></div>
    <script>setTimeout(() => { ${paint} }, 1500)</script>`),
  "/framed": bare(`<iframe src="/late" style="border: 0; width: 800px"></iframe>`),
  "/stuck": bare(`<p aria-busy="true" id="orders">Orders</p><ul><li>Oak<li>Pine<li>Ash</ul><script>fetch("/never/poll")</script>`),
  "/restless": bare(`<p id="n"></p><script>(function tick() { n.textContent = performance.now(); requestAnimationFrame(tick) })()</script>`),
  "/animated": animated(0),
  "/animated-later": animated(730),
  "/banner": bare(`${block(GREEN, "100px")}<script>setTimeout(() => document.body.insertAdjacentHTML("beforeend", '<button id="accept" onclick="this.remove()" style="position: fixed; inset: 0; width: 100%">OK</button>'), 200)</script>`),
  "/scripts": bare(["日本", "語学", "مرحبا", "سلامة", "😀", "🚀"].map((text) => `<div style="height: 60px; font-size: 40px">${text}</div>`).join("")),
  "/unaware": bare(`${block(GREEN, "2000px")}<script>onresize = matchMedia("(min-width: 700px)").onchange = () => document.body.replaceChildren()</script>`),
  "/parked": bare(`${block(GREEN, "2000px")}<div style="position: fixed; inset: auto 0 0; transform: translateY(100%)">${block(RED, "200px")}</div>`),
  "/bar": bare(`${block(GREEN, "2000px")}<div style="position: fixed; inset: auto 0 0">${block(BLUE, "50px")}<div style="position: absolute; top: 100%; width: 100%">${block(RED, "50px")}</div></div>`),
  "/backdrop": bare(`<main style="position: absolute; inset: 0; overflow: auto">${block("fff", "1000px")}</main><div style="position: fixed; inset: 0; background: #0008"></div>`),
  "/growing": bare(`<main id="pane" style="position: absolute; inset: 0; overflow: auto"><div>${block(GREEN, "700px", "id=late")}</div></main>
    <script>new ResizeObserver(() => pane.clientHeight > innerHeight && (late.style.height = "1400px")).observe(pane)</script>`),
  "/virtual": virtual("", "document.scrollingElement", "window"),
  "/virtual-pane": virtual("position: absolute; inset: 0; overflow: auto", "pane", "pane"),
  "/virtual-moved": bare(`<style>.rows > p { margin: 0; height: 40px; background: #${GREEN} } .rows b { display: block; width: 100px; height: 40px }</style>
    <div style="height: 4000px"><div class="rows" id="rows"></div></div><script>(onscroll = () => { const first = Math.min(80, Math.floor(scrollY / 40));
    rows.style.transform = \`translateY(\${first * 40}px)\`; rows.innerHTML = Array.from({ length: 20 }, (_, at) => \`<p><b>Row \${first + at}</b></p>\`).join("") })()</script>`),
  "/foreign": bare(`${block(RED, "1500px")}<iframe src="${other.url.replace("127.0.0.1", "localhost")}" style="border: 0; width: 800px; height: 400px; display: block"></iframe>${block(BLUE, "900px")}`),
  "/see-through": bare(`${block(GREEN, "100px")}<div class="clock" style="position: absolute; inset: 0; opacity: 0"></div>`),
  "/queries": bare(`<script>(async () => { for (const id of [1, 2, 3]) await fetch("/slow?id=9000000000" + id);
    for (const id of [1, 2, 3]) await fetch("/slow", { method: "POST", body: "query ".repeat(1000) + id }); ${paint} })()</script>`),
  "/right-to-left": bare(`<body dir="rtl"><div style="width: 1000px; height: 100px; background: #${GREEN}"></div>`),
};
const options = {
  inner: { scrollPositions: [600, "100%"] },
  masked: { mask: [".clock"], hide: [".chat"] },
  "virtual-moved": { mask: [".rows b"] },
  "see-through": { mask: [".clock"] },
  element: { element: "#card" },
  fontless: { settleTimeout: "1s" },
  stuck: { settleTimeout: "2s" },
  queries: { settleTimeout: "1m" },
  workers: { waitFor: "div" },
  chatty: { settleTimeout: "5m" },
  spinner: { settleTimeout: "1m" },
};
const { url, server } = await site({
  ...routes,
  "/green.svg": reply("image/svg+xml", square(GREEN), 200),
  "/moving.svg": reply("image/svg+xml", square(RED).replace("/>", `><animate attributeName="x" to="700" dur="1s" repeatCount="indefinite"/></rect>`)),
  "/moving.gif": reply("image/gif", moving("moving.gif")),
  "/moving.webm": reply("video/webm", moving("moving.webm")),
  "/events": (_, response) => response.writeHead(200, { "content-type": "text/event-stream" }).write("data: 1\n\n"),
  "/worker.js": reply("text/javascript", `self.onconnect = ({ ports }) => ports[0].postMessage("Hello")`),
  "/unread": (_, response) => response.writeHead(200, { "content-type": "application/json", "cache-control": "no-store" }).end("{}"),
  "/drip": (_, response) => response.writeHead(200, { "content-type": "application/json" }).write("[", () => setTimeout(() => response.end("]"), 3000)),
  "/poll": json({}, 180),
  "/slow": json({}, 500),
  "/never/poll": () => {},
  "/never/font": () => {},
});
server.on("upgrade", (_, socket) => socket.on("error", () => {}).unref());

for (const [path, pages, env] of [
  ["Chromium's own calls", routes, {}],
  ["the calls that every browser has", layout, { SIGHTLINE_PORTABLE: "1" }],
]) {
  describe(`with ${path}`, () => {
    let run;
    before(async () => (run = await take(url, { target: { allowedHosts: ["localhost"] }, pages: pagesOf(pages, options), dismiss: ["#accept"], timeout: "3m" }, { env })));
    const colours = (id) => [RED, GREEN, BLUE].map(((picture) => (colour) => picture.rows(colour))(run.picture(id)));

    test("sections of 100vh each stay one viewport tall", () => assert.deepEqual(colours("sections"), [600, 600, 600]));

    test("the full page and scroll positions follow an inner element that scrolls", () => {
      assert.deepEqual([run.picture("inner").height, ...colours("inner")], [1700, 550, 1000, 100]);
      assert.deepEqual(colours("inner--small--scroll-600"), [0, 550, 0]);
      assert.deepEqual(colours("inner--small--scroll-100pct"), [0, 450, 100]);
      assert.deepEqual([run.shot("inner").scroll, run.shot("inner--small--scroll-100pct").scroll], [null, "100%"]);
    });

    test("masks and hidden elements reach below the fold, into frames and into shadow roots", () => {
      assert.deepEqual([run.picture("masked").rows(MASK), ...colours("masked")], [100, 1000, 0, 0]);
    });

    test("a shot of one element shows it whole and alone", () => {
      assert.deepEqual([run.picture("element").width, ...colours("element")], [500, 0, 700, 0]);
    });

    test("a font that never arrives is pending, and the shot is taken without it", () => {
      assert.ok(run.shot("fontless").pending.some(({ kind, detail }) => kind === "font" && detail.includes("Late")));
    });

    if (pages === layout) return;

    test("a page of 20,000 px has its last row, once", () => assert.deepEqual(colours("tall"), [10, 19_980, 10]));

    test("what is cut from a taller or an endless page is reported", () => {
      assert.deepEqual(colours("too-tall"), [0, 32_000, 0]);
      assert.match(run.manifest.notes.join("\n"), /too-tall--small was cut to 800x32000[^]*endless--small grows whenever/);
    });

    test("lazy images and content that is revealed on scroll are present", () => assert.deepEqual(colours("lazy"), [6000, 200, 100]));

    test("an event stream, a socket and polling do not hold up a shot", () => {
      assert.deepEqual([colours("chatty"), run.shot("chatty").pending], [[0, 100, 0], undefined]);
    });

    test("workers and a reply that is never read do not hold up a shot", () => {
      assert.deepEqual([colours("workers"), run.shot("workers").pending], [[0, 100, 0], undefined]);
    });

    test("a script that watches the page being parsed sees the same, however its markup is split", () => assert.deepEqual(colours("halves"), [0, 100, 0]));

    test("data that arrives after load is waited for, in a frame too", () => {
      for (const id of ["late", "trickle", "spinner", "skeleton", "framed"]) assert.deepEqual(colours(id), [0, 100, 0], id);
    });

    test("requests that differ only in an id or at the end of their body are not taken for polling", () => {
      assert.deepEqual(colours("queries"), [0, 100, 0]);
    });

    test("a page is not resized by its full-page shot", () => assert.deepEqual(colours("unaware"), [0, 2000, 0]));

    test("a sheet that waits below the window is not painted across the page", () => assert.deepEqual(colours("parked"), [0, 2000, 0]));

    test("nor is the part of a fixed bar that hangs below the window", () => assert.deepEqual(colours("bar"), [0, 1950, 50]));

    test("a backdrop dims the whole length of a shot", () => assert.equal(run.picture("backdrop").rows(run.picture("backdrop").at(400, 0)), 1000));

    test("a pane that grows once it is unrolled is shown to its end", () => assert.deepEqual(colours("growing"), [0, 1400, 0]));

    test("a virtual list has all its rows, in the window or in a pane", () => {
      for (const id of ["virtual", "virtual-pane"]) assert.deepEqual(colours(id), [0, 4000, 0], id);
    });

    test("the rows of a list that moves a wrapper along keep their styles and masks", () => {
      assert.deepEqual([run.picture("virtual-moved").rows(GREEN), run.picture("virtual-moved").rows(MASK, 50)], [4000, 4000]);
    });

    test("a frame from another origin is painted although it is below the window", () => assert.deepEqual(colours("foreign"), [1500, 400, 900]));

    test("a mask on a transparent element hides nothing", () => assert.deepEqual(colours("see-through"), [0, 100, 0]));

    test("a page that never settles is captured with what was pending", () => {
      assert.deepEqual(run.shot("stuck").pending.map(({ kind, detail }) => `${kind} ${detail}`), ["spinner p#orders", `request ${url}/never/poll`]);
      assert.match(run.manifest.notes.join("\n"), /stuck was captured while \S+\/never\/poll was still loading/);
    });

    test("only a page that will not hold still has a second take", () => {
      assert.deepEqual(run.manifest.shots.filter((shot) => shot.retake).map((shot) => shot.page), ["restless"]);
    });

    test("CSS, SVG, GIF and video animation and carets give the same pixels whenever they are captured", () => {
      assert.ok(run.bytes("animated").equals(run.bytes("animated-later")));
      assert.equal(run.picture("animated").at(400, 25), GREEN);
    });

    test("a banner that shows late is dismissed", () => assert.deepEqual(colours("banner"), [0, 100, 0]));

    test("Japanese, Arabic and emoji have glyphs of their own, not the same empty boxes", () => {
      const { data, width } = run.picture("scripts");
      const lines = [0, 1, 2, 3, 4, 5].map((line) => data.toString("latin1", line * 60 * width * 4, (line + 1) * 60 * width * 4));
      assert.equal(new Set(lines).size, 6);
    });

    test("a right-to-left page that overflows is captured to its left edge", () => {
      const { width, at } = run.picture("right-to-left");
      assert.deepEqual([width, at(0, 50), at(999, 50)], [1000, GREEN, GREEN]);
    });
  });
}
