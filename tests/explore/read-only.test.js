// Openers that try every way to change data, against a server that records what it receives. It speaks TLS, which
// would hide the requests from a guard that did not read it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:https";
import { test } from "node:test";

import { everythingFrom, fromSecret, json, redirect, reply } from "../capture/support.js";
import { ONE_VIEWPORT, configMap, review, secret, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

const TOKEN = "swordfish-and-chips";
const html = `
<form id="order" method="post" action="/form"></form><form id="search" action="/form-by-get"></form>
<p><button aria-haspopup="menu" onclick="writeInEveryWay()">Scripts</button></p>
<p><button aria-haspopup="dialog" onclick="leaveInEveryWay()">Navigations</button></p>
<p><button aria-expanded="false" onclick="if (confirm('Really?')) fetch('/confirmed'); show('Asked')">Question ${TOKEN}</button></p>
<p><button class="slow" aria-haspopup="menu" onclick="show('<progress aria-label=Loading></progress> Loading'); fetch('/graphql', { method: 'POST' }); fetch('/moved'); new Image().src = '/sign_out'">Waits</button></p>
<p><a href="/session/9" aria-haspopup="menu" onclick="fetch(this.href); return false">Sign out</a></p>
<p><button onclick="fetch('/basket/7')">One more</button></p>
<div id="panel"></div>
<script>
  const show = (words) => (panel.innerHTML = "<p>" + words + "</p>");
  const socket = new WebSocket("wss://" + location.host + "/socket");
  const [worker, shared] = [new Worker("/worker.js"), new SharedWorker("/worker.js")];
  for (const kept of [localStorage.queued, document.cookie]) if (kept) fetch("/queued", { method: "POST" });
  function writeInEveryWay() {
    const failed = (error) => { show("Error: undefined"); throw error };
    for (const method of ["POST", "PUT", "PATCH", "DELETE"]) fetch("/orders/1", { method }).catch(failed);
    for (const path of ["/logout", "/orders/1/delete", "/?action=removeItem"]) fetch(path).catch(failed);
    fetch("/orders/2", { headers: { "X-HTTP-Method-Override": "DELETE" } }).catch(failed);
    const request = new XMLHttpRequest();
    request.open("POST", "/xhr");
    request.send();
    navigator.sendBeacon("/beacon", "x");
    socket.send("delete everything");
    new WebSocket("wss://" + location.host + "/second-socket");
    worker.postMessage("");
    shared.port.postMessage("");
    addEventListener("pagehide", () => (navigator.sendBeacon("/closing"), fetch("/closing", { method: "POST", keepalive: true })));
    [localStorage.queued, document.cookie] = ["1", "queued=1"];
    fetch("/choices").then((response) => response.json()).then(show);
  }
  async function leaveInEveryWay() {
    show("Leaving");
    const link = (more) => Object.assign(document.createElement("a"), more).click();
    const ways = [() => open("/popup"), () => link({ href: "/export", download: "all" }), () => order.submit(), () => search.submit(), () => link({ href: "/link", ping: "/ping" }), () => location.assign("/elsewhere")];
    for (const way of ways) await new Promise((done) => setTimeout(done, 20, way()));
  }
</script>`;
const worker = `const write = () => fetch("/from-worker", { method: "POST" });
onmessage = write;
onconnect = ({ ports }) => (ports[0].onmessage = write);`;

const server = await site({ "/": page(html), "/worker.js": reply("text/javascript", worker), "/choices": json("Tea or coffee"), "/moved": redirect("/logout") });
const space = workspace();
const subject = ["-subj", "/CN=shop", "-addext", "subjectAltName=IP:127.0.0.1"];
execFileSync("openssl", ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key", "-out", "cert", ...subject], { cwd: space.dir, stdio: "ignore" });
const secure = createServer({ key: space.text("key"), cert: space.text("cert") }, (...exchange) => server.server.emit("request", ...exchange));
await once(secure.listen(0, "127.0.0.1").unref(), "listening");
const [sockets, messages] = [new Set(), []];
secure.on("upgrade", ({ url, headers }, socket) => {
  const accept = createHash("sha1").update(`${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest("base64");
  sockets.add(url);
  socket.unref().on("error", () => {}).on("data", (bytes) => (bytes[0] & 0x0f) < 8 && messages.push(bytes));
  socket.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n\x81\x02hi`, "latin1");
});
const target = { url: `https://127.0.0.1:${secure.address().port}`, caFrom: { configMapKeyRef: { name: "ca", key: "cert" } }, headers: [{ name: "x-token", valueFrom: fromSecret("token") }] };
const capture = { target, viewports: ONE_VIEWPORT, evidence: ["layout"], pages: [{ name: "shop", path: "/", explore: true }] };
const result = await space.run([review({ capture }), configMap("ca", { cert: space.text("cert") }), secret("login", { token: TOKEN })]);
const { code, run, manifest, stderr } = result;
assert.ok(run?.verdict, stderr);

test("the server receives plain reads and nothing else", () => {
  assert.deepEqual([...new Set(server.requests.map(({ method, url }) => `${method} ${url}`))].sort(), ["GET /", "GET /choices", "GET /moved", "GET /worker.js"]);
  assert.deepEqual([[...sockets], messages], [["/socket"], []]);
});

test("what was blocked is no finding, and a state that waits for it is no shot", () => {
  assert.deepEqual([code, run.issues, manifest.notes, run.proofs.flatMap(({ refusals }) => refusals)], [0, [], [], []]);
  assert.deepEqual(manifest.shots.flatMap(({ id, state }) => (state ? `${id} ${state.blocked}` : [])), [
    "shop--small--open-scripts true",
    "shop--small--open-navigations true",
    "shop--small--open-question-redacted false",
  ]);
});

test("an explored page gets the role's headers, and a secret in a label is not kept", () => {
  assert.ok(server.requests.every(({ headers }) => headers["x-token"] === TOKEN));
  assert.ok(!everythingFrom({ ...result, space }).includes("swordfish"));
});
