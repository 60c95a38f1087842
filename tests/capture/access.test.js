// Logins, headers, certificates and secrets.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:https";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { test } from "node:test";
import { totp } from "../../browser/src/secrets/totp.js";
import { configMap, secret, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";
import { everythingFrom, fromSecret, json, redirect, reply, take } from "./support.js";

const [PASSWORD, KEY, SESSION, TOKEN] = ['pä ss&"word/42', "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", "session0123456789abcdef", "token0123456789abcdefgh"];
const query = (request, name) => new URL(request.url, "http://site").searchParams.get(name);
const html = (response, body) => response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page(body));

test("one-time codes are those of RFC 6238", () => {
  assert.deepEqual([totp(KEY, 59_000).code, totp(`otpauth://totp/a?secret=${KEY}&digits=8`, 1_111_111_109_000).code], ["287082", "07081804"]);
});

/** An application whose users sign in at an identity provider on another origin, with a password and a one-time code. */
async function withProvider() {
  const guarded = (body) => (request, response) => (request.headers.cookie?.includes(SESSION) ? html(response, body) : redirect("/login")(request, response));
  const app = await site({
    "/": page("Welcome"),
    "/login": (request, response) => redirect(`${provider.url}/authorize`)(request, response),
    "/callback": (request, response) => {
      response.setHeader("set-cookie", `id=${SESSION}; HttpOnly`);
      html(response, `<script>localStorage.token = "${TOKEN}"; sessionStorage.tab = "kept"; location = "/account"</script>`);
    },
    "/account": guarded(`<nav>Signed in</nav><p>Your password is ${PASSWORD}</p><a href="/x?p=${encodeURIComponent(PASSWORD)}">Link</a>
      <script>document.write("<p>Tab " + sessionStorage.tab); console.error(localStorage.token); fetch("/missing?t=" + localStorage.token)</script>`),
    "/api/profile": reply("application/json", `{"id": 12345678901234567890, "password": "p\\u00e4 ss\\u0026\\"word\\/42", "${SESSION}": true}`),
    "/expired": redirect("/login"),
    "/api/me": (request, response) => json({ known: request.headers.authorization === `Bearer ${TOKEN}` })(request, response),
  });
  const provider = await site({
    "/authorize": page(`<form action="/password"><input id="password" name="p"><button>Next</button></form>`),
    "/password": (request, response) => html(response, query(request, "p") === PASSWORD ? `<form action="/code"><input id="code" name="c"><button>Verify</button></form>` : `<p role="alert">Wrong password</p>`),
    "/code": (request, response) => {
      const valid = [0, 30_000].some((ago) => totp(KEY, Date.now() - ago).code === query(request, "c"));
      redirect(valid ? `${app.url}/callback` : "/authorize")(request, response);
    },
  });
  const steps = [
    { fill: { selector: "#password", valueFrom: fromSecret("password") } },
    { click: { selector: "text=Next" } },
    { fill: { selector: "#code", totpFrom: fromSecret("totp") }, timeout: "5s" },
    { click: { selector: "text=Verify" } },
    { click: { selector: "text=Stay signed in" }, optional: true },
  ];
  const logins = [{ name: "admin", path: "/login", steps, successSelector: "nav", apiTokenFrom: { localStorage: "token" } }];
  return { app, provider, logins, allowedHosts: [new URL(provider.url).host] };
}

test("a login through an identity provider serves every page, expires as a failure, and leaks nothing", async () => {
  const { app, provider, logins, allowedHosts } = await withProvider();
  const target = { allowedHosts, requires: [{ path: "/api/me", expression: "body.known" }] };
  const pages = [{ name: "account", path: "/account", api: ["/api/profile"] }, { name: "expired", path: "/expired" }, { name: "door", path: "/account", as: ["anonymous"] }];
  const run = await take(app.url, { target, logins, pages, evidence: ["layout", "accessibility"] }, { beside: [secret("login", { password: PASSWORD, totp: KEY })] });
  const account = run.shot("account--admin");
  assert.match(run.space.json("out", account.evidence).accessibility_tree, /Your password is \[redacted\][^]*Tab kept/);
  assert.deepEqual([account.masks.length, account.console[0].message, run.shot("door").url], [1, "[redacted]", `${provider.url}/authorize`]);
  assert.deepEqual([run.failure("expired").reason, run.manifest.shots.length], ["LoginExpired", 2]);
  assert.equal(provider.requests.filter(({ url }) => url.startsWith("/code")).length, 2, "it signed in at first, and once more for the page that expired");
  assert.equal(run.space.text("out", account.api[0].file), '{"id": 12345678901234567890, "password": "[redacted]", "[redacted]": true}');
  const written = everythingFrom(run);
  for (const value of ["word/42", "word%2F42", KEY, SESSION, TOKEN]) assert.ok(!written.includes(value), value);
});

test("a failed login stops the capture with the cause and a screenshot", async () => {
  const { app, logins, allowedHosts } = await withProvider();
  const run = await take(app.url, { target: { allowedHosts }, logins }, { beside: [secret("login", { password: "not-the-password", totp: KEY })] });
  assert.match(run.manifest.error.message, /login admin failed.*step 3 \(fill #code\).*Wrong password/);
  assert.deepEqual([run.code, run.manifest.shots, existsSync(run.space.path("out", run.manifest.error_file))], [2, [], true]);
  assert.ok(!everythingFrom(run).includes("not-the-password"));
});

test("each role's headers, cookies and stored state reach the target on every hop, and no other origin", async () => {
  const image = reply("image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg"/>`);
  const [other, blocked] = [await site({ "/": page(""), "/a": image, "/b": image }), await site({})];
  const app = await site({
    "/": redirect("/home"),
    "/home": page(`<img alt="" src="${other.url}/a"><img alt="" src="/away"><img alt="" src="/barred"><script>fetch("/stored?" + localStorage.theme)</script>`),
    "/away": redirect(`${other.url}/b`),
    "/barred": redirect(blocked.url),
    "/leave": redirect(other.url),
  });
  const state = JSON.stringify({ cookies: [], origins: [{ origin: app.url, localStorage: [{ name: "theme", value: "plum" }] }] });
  const target = { allowedHosts: [new URL(other.url).host], headers: [{ name: "X-Bypass", valueFrom: fromSecret("bypass") }], basicAuth: { username: "me", passwordFrom: fromSecret("bypass") } };
  const logins = [{ name: "one", headers: [{ name: "X-Role", value: "one" }], cookies: [{ name: "id", value: "1" }] }, { name: "two", storageStateFrom: fromSecret("state") }];
  const pages = [{ name: "home", path: "/", as: ["one", "two"] }, { name: "leave", path: "/leave" }];
  const run = await take(app.url, { target, logins, pages }, { beside: [secret("login", { bypass: "open-sesame", state })] });
  assert.ok(app.requests.every(({ headers }) => headers["x-bypass"] === "open-sesame" && headers.authorization === `Basic ${btoa("me:open-sesame")}`));
  const stored = app.requests.filter(({ url }) => url.startsWith("/stored")).map(({ url, headers }) => `${url} ${headers["x-role"]} ${headers.cookie}`);
  assert.deepEqual([...new Set(stored)].sort(), ["/stored?plum undefined undefined", "/stored?undefined one id=1"]);
  assert.deepEqual([...new Set(other.requests.map(({ url }) => url))].sort(), ["/", "/a", "/b"]);
  assert.deepEqual(other.requests.filter(({ headers }) => headers["x-bypass"] ?? headers["x-role"] ?? headers.authorization), []);
  assert.deepEqual([blocked.requests, run.shot("home--one").requests.filter(({ status }) => status === null)], [[], []]);
});

test("a flow that is sent to the login fails, unless it goes on to expect that", async () => {
  const { url } = await site({ "/": page(`<a href="/out">Leave</a>`), "/out": redirect("/enter"), "/enter": page("<p>Who are you?</p>") });
  const logins = [{ name: "admin", cookies: [{ name: "id", value: "1" }], loggedOutUrl: "**/enter" }];
  const leave = { click: { selector: "text=Leave" } };
  const flows = [
    { name: "clicks", steps: [leave] },
    { name: "goes", steps: [{ goto: { path: "/out" } }, { expect: { selector: "h1" } }] },
    { name: "signs-out", steps: [leave, { expect: { text: "Who are you?" } }] },
  ];
  const { failures, shots } = (await take(url, { logins, flows })).manifest;
  assert.deepEqual(failures.map(({ page, reason }) => `${page} ${reason}`), ["clicks LoginExpired", "goes LoginExpired"]);
  assert.deepEqual(shots.filter((shot) => shot.url.endsWith("/enter")).map((shot) => shot.flow), ["signs-out", "signs-out"]);
});

test("a role signs in again after a flow has signed it out", async () => {
  const sessions = new Set();
  const guarded = (body) => (request, response) => (sessions.has(request.headers.cookie) ? html(response, page(body)) : redirect("/login")(request, response));
  let logins = 0;
  const { url } = await site({
    "/login": page(`<form action="/enter"><input type="password" id="password"><button>Sign in</button></form>`),
    "/enter": (request, response) => (sessions.add(`id=${++logins}`), redirect("/", { "set-cookie": `id=${logins}` })(request, response)),
    "/out": (request, response) => (sessions.clear(), redirect("/login")(request, response)),
    "/": guarded(`<a href="/out">Sign out</a>`),
  });
  const steps = [{ fill: { selector: "#password", value: "x" } }, { click: { selector: "button" } }];
  const flows = ["first", "second"].map((name) => ({ name, steps: [{ click: { selector: "text=Sign out" } }, { expect: { selector: "#password" } }] }));
  const { failures, shots, notes } = (await take(url, { logins: [{ name: "clerk", path: "/login", steps }], flows })).manifest;
  assert.deepEqual([failures, shots.length, logins], [[], 6, 2]);
  assert.match(notes.join(), /session of clerk ended during the capture/);
});

test("a page that leads to a login is a failure unless a visitor's view was asked for", async () => {
  const { url } = await site({ "/": redirect("/login"), "/login": page(`<input type="password">`) });
  const run = await take(url, { pages: [{ name: "home", path: "/" }, { name: "door", path: "/", as: ["anonymous"] }] });
  assert.deepEqual([run.failure("home").reason, run.manifest.shots.map((shot) => shot.page)], ["LoginRequired", ["door"]]);
});

test("a bad certificate is refused at once, and a private CA or another name is trusted only as far as it is given", async () => {
  const space = workspace();
  const issue = (name, ...more) => {
    const subject = name.includes(".") ? `DNS:${name}` : "IP:127.0.0.1";
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
    execFileSync("openssl", ["req", "-x509", ...key, "-subj", `/CN=${name}`, "-addext", `subjectAltName=${subject}`, "-out", `${name}.crt`, ...more], { cwd: space.dir, stdio: "ignore" });
    return { key: space.text(`${name}.key`), cert: space.text(`${name}.crt`) };
  };
  const serve = async (identity, body) => {
    const server = createServer(identity, (_, response) => html(response, body)).listen(0, "127.0.0.1").unref();
    await once(server, "listening");
    return `https://127.0.0.1:${server.address().port}`;
  };
  const [ca, stranger] = [issue("ca"), await serve(issue("stranger"), "")];
  const url = await serve(issue("shop", "-CA", "ca.crt", "-CAkey", "ca.key"), `<script src="${stranger}/a.js"></script>`);
  const target = { allowedHosts: ["127.0.0.1"], caFrom: { configMapKeyRef: { name: "ca", key: "ca.crt" } } };
  const trusted = await take(url, { target }, { beside: [configMap("ca", { "ca.crt": `\ufeff${ca.cert.replaceAll("\n", "\r\n")}` })] });
  assert.match(trusted.shot("home").requests[0].error, /self.signed certificate/);

  // Only the egress proxy knows this host, and only the installation knows the CA.
  const [outside, asked] = [new URL(await serve(issue("shop.test", "-CA", "ca.crt", "-CAkey", "ca.key"), "<p>Shop</p>")), new Set()];
  const proxy = await site({});
  proxy.server.on("connect", (request, socket) => {
    asked.add(`${request.url} ${request.headers["proxy-authorization"]}`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(Number(outside.port), "127.0.0.1"), socket, () => {});
  });
  const through = proxy.url.replace("//", "//me:pw@");
  const env = { https_proxy: through, http_proxy: through, no_proxy: "10.0.0.0/8,.example.com", SIGHTLINE_CA_FILE: space.path("ca.crt") };
  const proxied = await take("https://shop.test", {}, { env });
  assert.deepEqual([proxied.shot("home").status, [...asked]], [200, [`shop.test:443 Basic ${btoa("me:pw")}`]]);

  // Waiting for the target would end in the capture's timeout instead.
  const patient = { timeout: "1m", target: { readyTimeout: "1h" } };
  const { error } = (await take(url, patient)).manifest;
  assert.deepEqual([error.reason, /caFrom/.test(error.message)], ["CertificateInvalid", true]);

  const misnamed = await serve(issue("shop.example.com", "-CA", "ca.crt", "-CAkey", "ca.key"), "<p>Shop</p>");
  const under = (certificateName) => take(misnamed, { ...patient, target: { ...target, ...patient.target, certificateName } }, { beside: [configMap("ca", { "ca.crt": ca.cert })] });
  assert.match((await under("other.example.com")).manifest.error.message, /shop\.example\.com.*certificateName/);
  assert.equal((await under("shop.example.com")).shot("home").status, 200);
});

test("a login form in place of a page is a failure, and a secret with line breaks is not kept", async () => {
  const [form, pem] = [page(`<form action="/notes"><input id="user"><input type="password"><button>Enter</button></form>`), "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBg\n-----END PRIVATE KEY-----"];
  const { url } = await site({ "/": page(""), "/login": form, "/orders": form, "/notes": page("<textarea aria-label='Key'></textarea>") });
  const logins = [{ name: "admin", path: "/login", steps: [{ fill: { selector: "#user", value: "ada" } }, { click: { selector: "button" } }] }];
  const flows = [{ name: "paste", path: "/notes", steps: [{ fill: { selector: "textarea", valueFrom: fromSecret("key") } }] }];
  const spec = { logins, pages: [{ name: "orders", path: "/orders" }], flows, evidence: ["layout", "accessibility"] };
  const run = await take(url, spec, { beside: [secret("login", { key: pem })] });
  assert.deepEqual([run.failure("orders").reason, run.manifest.shots.length], ["LoginExpired", 2]);
  assert.ok(!everythingFrom(run).includes("MIIEvQ"));
});
