import assert from "node:assert/strict";
import { test } from "node:test";
import { isOwn } from "../../browser/src/network/patterns.js";
import { site } from "../support/site.js";
import { IMPATIENT, INTRO, ORDERS, after, answer, document, elsewhere, framed, hang, loads, prove, redirect, unmarked } from "./support.js";

const ANY_ORIGIN = { "access-control-allow-origin": "*" };
const api = (await site({ "/down": answer(500, "{}", "application/json", ANY_ORIGIN), "/closed": answer(200) })).url;
const thirdParty = await elsewhere({ "/track.js": answer(503), "/chat": hang, "/visit": answer(503) });
const cdn = await elsewhere({});
const data = answer(200, JSON.stringify({ html: ORDERS }));
const SKELETON = '<div style="height:30px;margin:8px;background:#dfe4ea"></div>'.repeat(4);
const stall = (_, response) => response.writeHead(200, { "content-type": "application/json", "content-length": 9000 }).write('{"html": "');
const button = (script) => framed(`${ORDERS}<button onclick="${script}">Go</button>`);
const GO = { steps: [{ click: { selector: "text=Go" } }] };
const [FAILED, WAITING] = ["loaded failed-request", "loaded StillLoading"];

const { run } = await prove(
  [
    ["a script that is 404 blocks", FAILED, framed(`${ORDERS}<script src="/app.3f2a.js"></script>`), { says: 'add `"/app.3f2a.js"` to `ignoreRequests`' }],
    ["so does a style sheet", FAILED, framed(ORDERS, '<link rel="stylesheet" href="/app.3f2a.css">')],
    ["a style sheet that is the front page blocks", FAILED, framed(ORDERS, '<link rel="stylesheet" href="/">')],
    ["so does a script", FAILED, framed(`${ORDERS}<script src="/"></script>`)],
    ["and data", FAILED, framed(INTRO + loads("/"))],
    ["a script that fails its integrity check blocks", FAILED, framed(`${ORDERS}<script src="/ok.js" integrity="sha256-${"A".repeat(43)}="></script>`), { routes: { "/ok.js": answer(200, "", "text/javascript") } }],
    ["so does one that the page's policy forbids", FAILED, answer(200, framed(`${ORDERS}<script src="/ok.js"></script>`), "text/html", { "content-security-policy": "script-src 'none'" })],
    ["an API on another port is the application's own", FAILED, framed(INTRO + loads(`${api}/down`))],
    ["so is one that refuses the origin", FAILED, framed(INTRO + loads(`${api}/closed`))],
    ["and a host in ownHosts", FAILED, framed(`${ORDERS}<script src="${cdn}/app.js"></script>`)],
    ["a connection that is reset blocks", FAILED, framed(INTRO + loads("/reset")), { routes: { "/reset": (request) => request.socket.resetAndDestroy() } }],
    ["so does a socket that is refused", FAILED, framed(`${ORDERS}<script>new WebSocket("ws://" + location.host + "/feed")</script>`)],
    ["and a reply of nothing but errors", FAILED, framed(INTRO + loads("/graphql")), { routes: { "/graphql": answer(200, '{"data": null, "errors": [{}]}') } }],
    ["a 404 for the page's data is no probe", FAILED, framed(INTRO + loads("/api/orders"))],
    ["nor is one that has the page's name, whatever text stands around it", FAILED, framed(`${ORDERS}<script>fetch("/api/orders")</script>`)],
    ["an API that never answers gives no verdict", WAITING, framed(loads("/never")), { routes: { "/never": hang }, ...IMPATIENT, says: 'add `"/never"` to `ignoreRequests`' }],
    ["nor does a page that says that it is loading", WAITING, framed(loads("/never", "<p>Hetkinen…</p>")), IMPATIENT],
    ["nor a reply that stalls under a skeleton", WAITING, unmarked(INTRO + loads("/stalls", SKELETON)), { routes: { "/stalls": stall }, ...IMPATIENT }],
    ["nor data that is only named like a poll", WAITING, framed(INTRO + loads("/api/events")), { routes: { "/api/events": hang }, ...IMPATIENT }],
    ["a masked clock and a picture are not the missing data", FAILED, framed(`${INTRO}<time>12:00</time><canvas></canvas>${loads("/api/orders")}`), { mask: ["time"] }],
    ["a spinner that nothing can end blocks", "loaded endless-spinner", framed("<h1>Orders</h1><p>Loading…</p>")],

    ["content that comes after settleTimeout is waited for", "proven", document(loads("/slow")), { routes: { "/slow": after(3000, data) }, settleTimeout: "1s" }],
    ["so is content that a timer brings", "proven", framed(`<div id="app"></div><script>setTimeout(() => (app.innerHTML = "${ORDERS}"), 2500)</script>`)],
    ["a probe may be answered 401", "proven", framed('<h1>Orders</h1><p>No orders yet.</p><script>fetch("/api/me")</script>'), { routes: { "/api/me": answer(401) } }],
    ["or 404, beside content", "proven", framed(`${ORDERS}<script>fetch("/api/tip-of-the-day")</script>`)],
    ["a long poll may stand beside content", "proven", framed(`${ORDERS}<script>fetch("/never")</script>`), IMPATIENT],
    ["or beside an empty state, if it looks like one", "proven", framed('<h1>Orders</h1><p>No orders yet.</p><script>fetch("/updates")</script>'), { routes: { "/updates": hang }, ...IMPATIENT }],
    ["a third party may be down", "proven", framed(`${ORDERS}<script async src="${thirdParty}/track.js"></script><script>fetch("${thirdParty}/chat")</script>`), IMPATIENT],
    ["a list of errors may be the page's data", "proven", framed(ORDERS + loads("/import")), { routes: { "/import": answer(200, '{"errors": ["Row 4"]}') } }],
    ["an ignored script may fail", "proven", framed(`${ORDERS}<script src="/insights.js"></script>`)],
    ["a masked spinner may stay", "proven", framed("<h1>Orders</h1><p>Loading…</p><script>setInterval(() => {}, 5000)</script>"), { mask: ["main p"] }],

    ["a flow waits for a save, and sees it fail", FAILED, button("fetch('/save', { method: 'POST' })"), { routes: { "/save": after(3000, answer(500)) }, ...GO }],
    ["a save that is sent on to a login has failed", FAILED, button("fetch('/store', { method: 'POST' })"), { routes: { "/store": redirect("/login"), "/login": document("<h1>Sign in</h1>") }, ...GO }],
    ["so has one that answers 200 with an error, after a delay", FAILED, button("setTimeout(() => fetch('/put', { method: 'POST' }).then((r) => r.json()), 1500)"), { routes: { "/put": answer(200, '{"ok": false}') }, ...GO }],
    ["a dialog that spins for ever blocks", "loaded endless-spinner", button("d.showModal()").replace("</main>", '<dialog id="d"><p>Loading…</p></dialog></main>'), GO],
    ["so does a download that the server refuses", FAILED, framed(`${ORDERS}<a href="/refused" download>Go</a>`), { routes: { "/refused": answer(500) }, ...GO }],
    ["a download may open in a new tab", "proven", framed(`${ORDERS}<a href="/export" target="_blank">Go</a>`), { routes: { "/export": answer(200, "a,b", "text/csv", { "content-disposition": "attachment" }) }, ...GO }],
    ["a chunk that a step needs must come", FAILED, button("import('/report.js').catch(() => {})"), GO],
    ["a flow follows a link into a tab that is 500", "application error-page", framed(`${ORDERS}<a href="/pay" target="_blank">Go</a>`), { routes: { "/pay": after(1500, answer(500, document("<p>Failed</p>"), "text/html")) }, ...GO }],
    ["a third party may be down in a flow", "proven", button(`fetch('${thirdParty}/visit').catch(() => {})`), GO],
    [
      "a flow goes on in the tab that has what a step needs, and comes back when a pop-up closes",
      "proven",
      button("window.open('/receipt')"),
      { routes: { "/receipt": document('<h1>Receipt</h1><button onclick="window.close()">Done</button>') }, steps: [...GO.steps, { expect: { text: "Receipt" } }, { expect: { text: "Oak shelf" } }, { click: { selector: "text=Done" } }, { expect: { text: "Pine desk" } }] },
    ],
  ],
  { target: { ownHosts: [new URL(cdn).host] }, ignoreRequests: ["/insights.js"], pageDefaults: { settleTimeout: "2s" } },
);

test("a page that is still waiting is never called blank", () => {
  assert.deepEqual(run.issues.filter(({ rule }) => rule === "blank-page"), []);
});

await prove([["a save that never ends gives no verdict", WAITING, button("fetch('/save', { method: 'POST' })"), { routes: { "/save": hang }, ...GO }]], { pageDefaults: IMPATIENT });

test("the application's own hosts are those of its site and its cluster", () => {
  const own = (target, address) => isOwn({ target, ownHosts: ["*.cdn.test"] }, address);
  const yes = ["https://api.example.co.uk/", "wss://example.co.uk:8443/", "http://api:8080/", "http://api.shop.svc/", "https://a.cdn.test/"];
  const no = ["https://other.co.uk/", "https://notexample.co.uk/", "http://localhost/", "data:,"];
  assert.deepEqual([...yes, ...no].filter((address) => own("https://app.example.co.uk/", address)), yes);
  assert.equal(own("https://shop.github.io/", "https://tracker.github.io/"), false);
});
