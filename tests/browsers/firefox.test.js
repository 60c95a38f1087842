// Where Firefox or its protocol differs from Chromium, in few runs. `make test-firefox` runs Chromium's tests in it too.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:https";
import { before, describe, test } from "node:test";
import { BLUE, GREEN, MASK, RED, bare, block, everythingFrom, fromSecret, pagesOf, redirect, reply, take } from "../capture/support.js";
import { configMap, secret, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

process.env.TEST_BROWSER = "firefox";

const script = (code) => page(`<script>${code}</script>`);
const answer = (status, headers, body) => (_, response) => response.writeHead(status, headers).end(body);

/** An HTTPS server that is its own CA, and notes its connections. */
async function secureSite() {
  const space = workspace();
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key"];
  execFileSync("openssl", ["req", "-x509", ...key, "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-out", "cert"], { cwd: space.dir, stdio: "ignore" });
  const [cert, connections] = [space.text("cert"), []];
  const server = createServer({ key: space.text("key"), cert }, answer(200)).on("connection", (socket) => connections.push(socket));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `https://127.0.0.1:${server.address().port}`, cert, connections };
}

describe("a capture in Firefox", () => {
  const KEY = "open-sesame-0123";
  let run, app, other, barred, barredSecure;
  before(async () => {
    const trusted = await secureSite();
    [other, barred, barredSecure] = [await site({ "/closed": "{}" }), await site({}), await secureSite()];
    const routes = {
      "/throws": script(`setTimeout(() => { throw new Error("thrown") }); setTimeout(() => { throw "a few words" }); Promise.reject(new TypeError("rejected"));
        console.error(new Error("logged")); new Worker("/worker.js")`),
      "/fails": script(`for (const url of ["/500", "/loop", "/corrupt", "/reset", "${other.url}/closed"]) fetch(url).then((reply) => reply.json()).catch(() => {});
        new WebSocket("ws://" + location.host + "/socket"); import("/absent.js").catch(() => {})`),
      "/cancels": script(`const [controller, stream] = [new AbortController(), new EventSource("/never?stream")];
        fetch("/never", { signal: controller.signal }).catch(() => {}); fetch("/ok").then(() => { controller.abort(); stream.close() })`),
      "/hosts": script(`for (const url of ["${barred.url}", "${barredSecure.url}", "${trusted.url}", "/away"]) fetch(url, { mode: "no-cors" }).catch(() => {});
        new WebSocket("${barred.url.replace("http", "ws")}"); new WebSocket("${barredSecure.url.replace("http", "ws")}"); console.error("${KEY}")`),
      "/empty": answer(500),
      "/long": bare(`${block(RED, "100vh")}${block(RED, "50px", "class=clock")}${block(GREEN, "3000px")}${block(BLUE, "10px")}`),
      "/right-to-left": bare(`<body dir="rtl"><div style="width: 1000px; height: 100px; background: #${GREEN}"></div>`),
      "/framed": bare(`<iframe style="border: 0; width: 800px" srcdoc='${bare(`<style>@keyframes in { from { opacity: 0 } }</style><div style="background: #${GREEN}; height: 50px; animation: in 99s"></div>`)}'></iframe>
        <iframe id="written" style="border: 0; width: 800px"></iframe><script>written.contentDocument.body.innerHTML = '${block(RED, "40px", "class=clock")}'</script>`),
    };
    app = await site({
      ...routes,
      "/": page(`<p id="card" draggable="true">Card</p>`),
      "/ok": "",
      "/500": answer(500),
      "/never": () => {},
      "/loop": redirect("/loop"),
      "/away": redirect(barred.url),
      "/reset": (request) => request.socket.resetAndDestroy(),
      "/corrupt": answer(200, { "content-encoding": "gzip" }, "plain"),
      "/worker.js": reply("text/javascript", `throw new Error("in a worker")`),
    });
    const target = {
      allowedHosts: [other, trusted].map(({ url }) => new URL(url).host),
      caFrom: { configMapKeyRef: { name: "ca", key: "cert" } },
      headers: [{ name: "X-Key", valueFrom: fromSecret("key") }],
    };
    const pages = pagesOf(routes, { long: { mask: [".clock"] }, framed: { mask: [".clock"] } });
    const flows = [{ name: "drag", steps: [{ drag: { selector: "#card", to: "h1" } }] }];
    run = await take(app.url, { target, pages, flows, timeout: "3m" }, { beside: [secret("login", { key: KEY }), configMap("ca", { cert: trusted.cert })] });
  });

  test("exceptions are told from what is only logged", () => {
    const errors = run.shot("throws").console.map(({ uncaught, message }) => `${uncaught} ${message}`);
    assert.deepEqual(errors.sort(), ["false Error: logged", "true Error: in a worker", "true Error: thrown", "true TypeError: rejected", "true uncaught exception: a few words"]);
  });

  test("every way in which a request fails is seen, and one that the page catches is no exception", () => {
    const { requests, console } = run.shot("fails");
    assert.deepEqual([...new Set(requests.map(({ url }) => new URL(url).pathname))].sort(), ["/500", "/absent.js", "/closed", "/corrupt", "/loop", "/reset", "/socket"]);
    assert.deepEqual(console.filter(({ uncaught }) => uncaught), []);
  });

  test("a request that the page calls off has not failed, and is not waited for", () => {
    const { requests, console, pending } = run.shot("cancels");
    assert.deepEqual([requests, console, pending], [undefined, undefined, undefined]);
  });

  test("an error status with no body is the page's status", () => assert.equal(run.shot("empty").status, 500));

  test("allowedHosts and a private CA hold for HTTP, HTTPS and sockets", () => {
    assert.deepEqual([barred.requests.length, barredSecure.connections.length, run.shot("hosts").requests], [0, 0, undefined]);
  });

  test("a secret header reaches only the target, and is written nowhere", () => {
    assert.deepEqual([app, other].map(({ requests }) => [...new Set(requests.map(({ headers }) => headers["x-key"]))]), [[KEY], [undefined]]);
    assert.deepEqual([run.shot("hosts").console.map(({ message }) => message), everythingFrom(run).includes(KEY)], [["[redacted]"], false]);
  });

  test("a shot has all of a long page, its masks, and the far side of one that runs right to left", () => {
    assert.deepEqual([RED, MASK, GREEN, BLUE].map((colour) => run.picture("long").rows(colour)), [600, 50, 3000, 10]);
    const { width, at } = run.picture("right-to-left");
    assert.deepEqual([width, at(0, 50), at(999, 50)], [1000, GREEN, GREEN]);
  });

  test("frames that load nothing are brought to rest and masked", () => assert.deepEqual([GREEN, MASK].map((colour) => run.picture("framed").rows(colour)), [50, 40]));

  test("drag and drop is refused", () => assert.match(run.manifest.shots.find(({ step }) => step === 1).action.error, /Firefox cannot be made to drag/));
});

test("Firefox emulates a phone, a colour scheme, a locale and a time zone", async () => {
  const facts = `[innerWidth, devicePixelRatio, navigator.maxTouchPoints, ...["pointer: coarse", "prefers-color-scheme: dark"].map((query) => matchMedia("(" + query + ")").matches), new Date().getTimezoneOffset()]`;
  const app = await site({ "/": script(`fetch("/seen?" + ${facts})`), "/seen": "" });
  const viewports = [{ name: "desktop", width: 900, height: 600 }, { name: "phone", width: 375, height: 600, scale: 2 }];
  const run = await take(app.url, { viewports, colorSchemes: ["light", "dark"], locale: "de-DE", timeZone: "Asia/Tokyo" });
  const seen = app.requests.filter(({ url }) => url.startsWith("/seen")).map(({ url, headers }) => `${url.slice(6)} ${/Mobile/.test(headers["user-agent"])} ${headers["accept-language"].slice(0, 5)}`);
  assert.deepEqual(seen.sort(), ["375,2,1,true,false,-540 true de-DE", "375,2,1,true,true,-540 true de-DE", "900,1,0,false,false,-540 false de-DE", "900,1,0,false,true,-540 false de-DE"]);
  assert.deepEqual([run.manifest.browser.name, run.picture("home--phone").width], ["firefox", 750]);
});
