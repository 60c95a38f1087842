import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { parse, stringify } from "yaml";
import { binary, review, root, secret, workspace } from "../support/sightline.js";
import { page, site } from "../support/site.js";

const FORM = page(`<form method="post" action="/session"><label>User <input id="user" name="user"></label>
  <label>Password <input id="pass" name="pass" type="password"></label><button>Sign in</button></form>`);

test("init finds the pages, the health check, the cookie banner and the login, and its review is valid", async () => {
  const space = workspace();
  const { url } = await site({
    "/": page(`<a href="/pricing">Pricing</a> <a href="/login">Sign in</a><div class="cookie-bar"><button id="ok">Accept all</button></div>`),
    "/pricing": page("Free"),
    "/login": FORM,
    "/healthz": (_request, response) => response.end("ok"),
  });
  const { code, stderr } = await space.cli(["init", url, "--name", "My Shop"]);
  assert.equal(code, 0, stderr);
  const text = space.text("review.yaml");
  const { metadata, spec } = parse(text);
  assert.deepEqual([metadata.name, spec.capture.target], ["my-shop", { url, healthPath: "/healthz" }]);
  assert.deepEqual(spec.capture.pages, [{ name: "home", path: "/" }, { name: "pricing", path: "/pricing" }]);
  assert.deepEqual(spec.capture.pageDefaults, { explore: true });
  assert.match(spec.capture.dismiss[0], /#ok$/);
  assert.match(text, /# logins:[^]*#pass/);

  const everythingOn = text.replace(/^( +)# (?=[a-z]\w+:| {2,}(-|path:|steps:))/gm, "$1");
  assert.ok(parse(everythingOn).spec.capture.logins && parse(everythingOn).spec.schedule);
  for (const input of [text, everythingOn]) assert.equal((await space.cli(["validate", "-"], { input })).stderr, "");
  assert.match((await space.cli(["init", url])).stderr, /review.yaml exists/);
  assert.equal(space.text("review.yaml"), text);
});

test("init writes a login that works for an application that shows nothing without one", async () => {
  const space = workspace();
  const go = (response, location, headers) => response.writeHead(303, { location, ...headers }).end();
  const { url } = await site({
    "/": (request, response) => (request.headers.cookie ? response.writeHead(200, { "content-type": "text/html" }).end(page("Inside")) : go(response, "/login")),
    "/login": FORM,
    "/session": (_request, response) => go(response, "/", { "set-cookie": "session=1" }),
  });
  await space.cli(["init", url]);
  space.write("secret.yaml", stringify(secret("app-login", { password: "hunter2" })));
  const { code, stderr } = await space.cli(["run", "review.yaml", "secret.yaml", "--out", "out"]);
  assert.equal(code, 0, stderr);
  assert.equal(space.json("out/manifest.json").shots[0].url, `${url}/`);
});

test("init signs in, finds one page of each kind, follows no link that deletes, and says what answered 500", async () => {
  const space = workspace();
  const password = 'it\'s "quoted": #1';
  const go = (response, location, headers) => response.writeHead(303, { location, ...headers }).end();
  const inside = (body, status = 200) => (request, response) => (request.headers.cookie ? response.writeHead(status, { "content-type": "text/html" }).end(page(body)) : go(response, "/login"));
  const links = ["/ada", "/orders/1", "/orders/2", "/orders/1/delete", "/reports", "/logout"].map((path) => `<p><a href="${path}">Go to ${path}</a></p>`).join("");
  const { url, requests } = await site({
    "/": inside(links),
    "/ada": inside("Ada's profile"),
    "/orders/1": inside("One order"),
    "/orders/2": inside("Another order"),
    "/reports": inside("No database", 500),
    "/login": FORM,
    async "/session"(request, response) {
      const form = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
      return form.get("user") === "ada" && form.get("pass") === password ? go(response, "/", { "set-cookie": "session=1" }) : go(response, "/login");
    },
  });
  const { code, stdout, stderr } = await space.cli(["init", url, "--user", "ada"], { input: `${password}\r\n` });
  assert.equal(code, 0, stderr);
  assert.match(stderr, /answered 500 for \/reports/);
  assert.match(stdout, /sightline run review.yaml review.secret.yaml/);
  const { logins, pages } = parse(space.text("review.yaml")).spec.capture;
  assert.deepEqual(pages, [{ name: "home", path: "/" }, { name: "profile", path: "/ada" }, { name: "order", path: "/orders/1" }]);
  assert.deepEqual([logins[0].steps[0].fill.value, parse(space.text("review.secret.yaml")).stringData], ["ada", { password }]);
  assert.deepEqual([statSync(space.path("review.secret.yaml")).mode & 0o777, space.text("review.yaml").includes("quoted")], [0o600, false]);
  assert.deepEqual(requests.filter((request) => /delete|logout/.test(request.url)), []);
  assert.match((await space.cli(["init", url, "--user", "ada", "--out", "other.yaml"], { input: "" })).stderr, /--user needs a password/);
});

test("validate refuses the selectors, keys and references that cannot work, and no others", async () => {
  const good = ["text=Save", "#a-$(unique) > b:has-text('x'):visible", "//a[@id='b']", "role=button[name='Save'] >> nth=1", "getByRole('button', { name: 'Save', exact: true })", "page.locator('#pay').contentFrame().getByLabel(/card/i).first()", "getByRole('row').filter({ has: page.getByText('Ada') }).getByTestId('x')"];
  const bad = ["a[href", "button:contains('Save') > b", "li >> a:eq(1)", "txt=Save", "//a[", "role=button[nme='Save']", "getByRol('button')", "getByRole('button').click()", "#1st"];
  const from = (name, key) => ({ selector: "input", valueFrom: { secretKeyRef: { name, key } } });
  const steps = [{ press: { key: "Control+S" } }, { press: { key: "Return" } }, { fill: from("login", "pasword") }, { fill: from("in-the-cluster", "password") }];
  const capture = { target: { url: "http://shop.test" }, mask: good, hide: bad, only: ["cart"], flows: [{ name: "save", steps }] };
  const input = [review({ capture }), secret("login", { password: "hunter2" })].map((one) => stringify(one)).join("---\n");
  const { code, stderr } = await workspace().cli(["validate", "-"], { input });
  const places = [...stderr.matchAll(/spec\.capture\.(\S+):/g)].map(([, place]) => place);
  assert.deepEqual([code, places], [2, ["only", ...bad.map((_, at) => `hide[${at}]`), "flows[0].steps[1].press.key"]], stderr);
  assert.deepEqual(stderr.match(/Secret .*/g), ["Secret login has no key pasword; did you mean password?"]);

  const unchecked = await workspace().cli(["validate", "-"], { input: stringify(review({ capture: { ...capture, only: [] } })), env: { SIGHTLINE_BROWSER: "absent" } });
  assert.deepEqual([unchecked.code, /selectors were not checked/.test(unchecked.stderr)], [0, true]);
});

test("validate accepts every example, and names a mistake with its line", async () => {
  const space = workspace();
  const examples = readdirSync(join(root, "examples")).filter((name) => name.endsWith(".yaml"));
  assert.ok(examples.length >= 5);
  for (const name of examples) assert.equal((await space.cli(["validate", join(root, "examples", name)])).stderr, "", name);
  space.write("typo.yaml", stringify(review({ capture: { target: { url: "http://shop.test" }, viewport: [] } })));
  const { code, stderr } = await space.cli(["run", "typo.yaml"]);
  assert.deepEqual([code, readdirSync(space.dir)], [2, ["typo.yaml"]]);
  assert.match(stderr, /typo.yaml:9: spec.capture.viewport: unknown field; did you mean viewports\?/);
});

test("doctor tells what works from what is broken", async () => {
  const space = workspace();
  const { url } = await site({ "/v1/chat/completions": (_request, response) => response.writeHead(401).end("{}") });
  const model = { provider: "OpenAI", name: "small", url: `${url}/v1` };
  space.write("review.yaml", stringify(review({ capture: { target: { url } }, model, reviewers: [{ name: "ux-critic" }] })));
  const env = { KUBECONFIG: undefined, KUBERNETES_SERVICE_HOST: undefined, HOME: space.dir };
  const { code, stdout } = await space.cli(["doctor", "review.yaml", "-o", "json"], { env });
  const states = Object.fromEntries(JSON.parse(stdout).map(({ name, state }) => [name, state]));
  assert.deepEqual([code, states], [1, { browser: "ok", storage: "ok", cluster: "skipped", model: "broken" }], stdout);
});

test("it is also a kubectl plugin, takes kubectl's flags before the command, and completes its commands", async () => {
  const early = await workspace().cli(["-n", "shop", "--kubeconfig=absent", "status"]);
  assert.match(early.stderr, /NoCluster.*absent/);
  const help = execFileSync(join(dirname(binary), "kubectl-sightline"), ["--help"], { encoding: "utf8" });
  assert.match(help, /Usage: kubectl sightline/);
  assert.match((await workspace().cli(["completions", "bash"])).stdout, /--accept-findings/);
});
